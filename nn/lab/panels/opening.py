"""Setting the whole page up: from a link, to an experiment or a lesson; or from a table."""

from dataclasses import replace

from nn.data import TableError
from nn.data.tables import Plan
from nn.data.tables.table import excerpt
from nn.lab.engine import uploads
from nn.lab.engine.jobs import Job, RefusalError, fetched
from nn.lab.panels.base import Lab, OpenTable, Place
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN, SOURCES
from nn.lab.settings.declarations import SETTINGS, Effect
from nn.lab.settings.lessons import LESSONS
from nn.lab.settings.suggestions import choose
from nn.lab.ui.formats import count


def open_link(lab: Lab, fragment: str) -> Job:
    link = links.read(fragment)
    if link.lesson:
        place = Place(link.lesson, min(link.part, len(LESSONS[link.lesson].steps)))
        speed = link.choices.get("speed", lab.experiment.settings.speed if lab.place else "normal")
        yield from _open_step(lab, place, speed)
        return
    yield from _open_experiment(lab, fragment)
    lab.place = None
    if lab.experiment.settings.worksheet:
        lab.attention.tab = "steps"
        lab.orders.append(("scroll", "panel-steps"))


def _open_experiment(lab: Lab, fragment: str) -> Job:
    if source := SOURCES.get(links.read(fragment).choices.get("dataset", "")):
        yield from fetched(source.file, source.title)
    lab.experiment.open(fragment)
    lab.attention.chosen = lab.attention.weight = None
    lab.links_opened += 1


def _open_step(lab: Lab, place: Place, speed: str) -> Job:
    """A step with no link of its own goes on from the one before, if that is where we are."""
    steps = LESSONS[place.lesson].steps[: place.part]
    step = steps[-1]
    if step.link or lab.place != (place.lesson, place.part - 1):
        latest = next(each.link for each in reversed(steps) if each.link)
        yield from _open_experiment(lab, f"{latest}&speed={speed}")
    if not lab.place or lab.place.lesson != place.lesson:
        lab.pins, lab.trial = {}, None
    lab.place, lab.attention.tab = place, step.tab
    lab.orders.append(("scroll", step.view or (f"panel-{step.tab}" if step.tab else "body")))


def use_table(lab: Lab, sheet: OpenTable, plan: Plan) -> None:
    e = lab.experiment
    try:
        dataset = plan.dataset(sheet.table)
    except TableError as error:
        raise RefusalError(str(error)) from None
    choices = {key: value for key, value in e.choices.items() if key not in ("x", "y")}
    if e.run.opened:  # those were the model's choices, not the user's
        choices = {k: v for k, v in choices.items() if SETTINGS[k].effect is Effect.VIEW}
    if not (sheet.in_use and e.settings.dataset == OWN):
        choices = choose(choices, "dataset", OWN) | e.awaited
    e.own, e.awaited = uploads.table_source(excerpt(sheet.upload.name, 40), dataset), {}
    e.use(choices)
    lab.sheet = replace(sheet, plan=plan, in_use=True)
    ignored = len(plan.roles) - len(plan.inputs) - 1
    kind = count(len(dataset.classes), "class", "classes") if dataset.classes else "a number"
    lab.news = (
        f"Predicting {excerpt(dataset.target_name)} ({kind}) from "
        f"{count(len(plan.inputs), 'column')}{f', ignoring {ignored:,}' * bool(ignored)}. "
        + (sheet.table.notes[0] + " " if sheet.table.notes else "")
        + "Check the columns, or press Train."
    )
