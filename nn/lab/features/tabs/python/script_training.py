"""The part of the script that trains: one call, unless something happened on the way."""

from collections.abc import Iterator

from nn.lab.context import Lab
from nn.lab.engine.run import Run
from nn.lab.features.tabs.python.script_text import call
from nn.lab.settings.changes import Change, Parameter, settings_at
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.optimizer_catalog import OPTIMIZERS
from nn.lab.settings.parts import CODED

_TRAIN_UNTIL = '''\
def train_until(epoch, rows=0):
    """Goes on from the last update."""
    global {names}
    for update in nn.train(net, X, y, loss, seen=seen, state=state, **options):
        net, state, seen = update.network, update.state, update.seen{keeping}
        if seen >= epoch * len(X) + rows:
            break

'''
_KEEPING = """
        if seen % len(X) == 0:
            held = problem.choosing
            error = nn.evaluate(net, held.inputs, held.targets, loss).loss
            if error < lowest:
                best, lowest = net, error"""


def last_seen(lab: Lab) -> int:
    """Where the page is or, before any training, where one press of Train would end."""
    run = lab.run
    stretch = lab.epochs * run.rows
    return run.now.seen if run.now.seen > run.first else (run.first // stretch + 1) * stretch


def lines(lab: Lab) -> Iterator[str]:
    run, end = lab.run, last_seen(lab)
    changes = [change for change in run.changes if change.seen <= end]
    options = _options(run, run.start, epochs=-(-end // run.rows))
    yield from _loss(lab)
    if not (changes or run.first or end % run.rows or run.start.keep == "best"):
        yield call("net = nn.fit", "net", "X", "y", "loss", **options)
        return
    keeps_best = run.start.keep == "best"
    yield call("options = dict", **options)
    yield f"seen, state = {'model.epoch * len(X)' if run.first else 0}, None"
    if keeps_best:
        yield 'best, lowest = net, float("inf")'
    names = "net, state, seen, best, lowest" if keeps_best else "net, state, seen"
    yield "\n\n" + _TRAIN_UNTIL.format(names=names, keeping=_KEEPING if keeps_best else "")
    yield from _course(run, changes, end)


def _course(run: Run, changes: list[Change], end: int) -> Iterator[str]:
    cycle = (run.start.epochs or 1) * run.rows
    cycle_ends = range(cycle, end + 1, cycle) if run.start.keep == "best" else range(0)
    stops = {*(change.seen for change in changes), *cycle_ends, end}
    for seen in sorted(stop for stop in stops if stop >= run.first):
        if seen > run.first:
            epoch, rows = divmod(seen, run.rows)
            yield call("train_until", epoch, *([rows] if rows else []))
        if seen in cycle_ends and seen > run.first:
            yield "net = best"
        before, after = (
            _options(run, settings_at(run.start, changes, at), 0) for at in (seen - 1, seen)
        )
        for name in dict.fromkeys([*after, *before]):
            if after.get(name, 0) != before.get(name, 0):
                yield f'options["{name}"] = {after.get(name, 0)}'
        yield from _edits(run, [c for c in changes if c.seen == seen and c.key not in SETTINGS])


def _edits(run: Run, edits: list[Change]) -> Iterator[str]:
    if not edits:
        return
    yield "weights = net.parameters.copy()"
    for _, key, value in edits:
        index = Parameter.named(key, run.now.network).index_in(run.now.network)
        yield f"weights[{index}] = {value!r}  # {key}"
    yield "net = net.with_parameters(weights)"
    if run.start.keep == "best":
        yield 'lowest = float("inf")'


def _loss(lab: Lab) -> Iterator[str]:
    s, program = lab.run.start, lab.state.program
    if s.loss != CODED:
        yield f"loss = {lab.run.loss.plain}"
    elif program and program.exercise:
        yield "loss = own.softmax_loss(softmax, cross_entropy)"
    else:
        yield call("loss = own.loss", *s.parts.named("loss", "loss_derivative"))
    if lab.run.loss.weighing:
        yield call("loss = loss.weighted", list(lab.run.loss.weighing[1]))


def _options(run: Run, s: Settings, epochs: int) -> dict[str, object]:
    own = f"own.optimizer(step, {s.rate!r})"
    optimizer = own if s.optimizer == CODED else OPTIMIZERS[s.optimizer].code(s.rate)
    options: dict[str, object] = {"optimizer": optimizer, "batch_size": s.batch, "epochs": epochs}
    options |= {"shuffle": s.shuffle, "seed": s.seed}
    options |= {key: getattr(s, key) for key in ("l1", "l2", "dropout") if getattr(s, key)}
    if run.schedule:
        options["schedule"] = f"nn.{s.schedule}_decay({s.epochs})"
    if s.own_gradients and (trainer := s.parts.trainer):
        arguments = f"{trainer.name}, {s.rate!r}" if trainer.is_rule else trainer.name
        options["differentiate"] = f"own.{trainer.name}({arguments})"
    return options
