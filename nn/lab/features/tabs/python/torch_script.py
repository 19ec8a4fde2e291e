"""The experiment as a PyTorch script that trains. It carries its rows and its starting weights."""

import base64
import io
from collections.abc import Iterator
from textwrap import fill

import numpy as np

import nn
from nn.arrays import Array
from nn.lab.context import Lab
from nn.lab.engine.jobs import RefusalError
from nn.lab.features.tabs.python.script_training import last_seen
from nn.lab.settings.optimizer_catalog import OPTIMIZERS
from nn.lab.settings.parts import coded_keys
from nn.model.scripts import torch_classes, torch_modules

_MOST_NUMBERS = 12_000_000

_SCRIPT = '''\
"""{about}"""

import base64
import io

import numpy as np
import torch
from torch.nn import functional

{classes}
def main():
    arrays = np.load(io.BytesIO(base64.b64decode(PACKED)))
    tensors = {{name: torch.from_numpy(array) for name, array in arrays.items()}}
    X, y = tensors["X_train"], tensors["y_train"]

    torch.manual_seed({seed})
    net = torch.nn.Sequential(
{modules}
    ).double()
    torch.nn.utils.vector_to_parameters(tensors["start"], net.parameters())
    optimizer = {optimizer}
{before}
    for epoch in range({epochs}):
        net.train()
        order = {order}
        for rows in torch.from_numpy(order).split({batch}):
            error = loss(net(X[rows]), y[rows]){penalty}
            optimizer.zero_grad()
            error.backward()
            optimizer.step()
        net.eval(){after_epoch}
{after}
    results = {{}}
    for name in {parts}:
        sums, targets = net(tensors[f"X_{{name}}"]).detach(), tensors[f"y_{{name}}"]
        results[name] = loss(sums, targets).item(), score(sums, targets).item()
        print("{{}}: loss {{:.4g}}, score {{:.3f}}".format(name, *results[name]))
    return results


def loss(sums, targets):
    errors = {errors}
    return {mean}


def score(sums, targets):
    return {score}


# The rows, as scaled, and the starting weights: an .npz file.
PACKED = """
{packed}"""

if __name__ == "__main__":
    main()
'''
_OUTPUTS = {"identity": "sums", "sigmoid": "sums.sigmoid()", "tanh": "sums.tanh()"}
_OUTPUTS |= {"softmax": "sums.softmax(1)", "step": "(sums > 0).double()"}
_OUTPUTS |= {"winner": "functional.one_hot(sums.argmax(1), sums.shape[1])"}


def torch_training_script(lab: Lab) -> str:
    run, s, problem = lab.run, lab.settings, lab.problem
    if set(coded_keys(vars(s))) - {"dataset", "own_features"}:
        raise RefusalError("PyTorch cannot train through your NumPy code. Download it as .py.")
    parts = [name for name in ("train", "validation", "test") if len(getattr(problem, name).rows)]
    arrays: dict[str, Array] = {"start": run.latest(run.first).network.parameters}
    for name in parts:
        _, arrays[f"X_{name}"], arrays[f"y_{name}"] = getattr(problem, name)
    if sum(array.size for array in arrays.values()) > _MOST_NUMBERS:
        raise RefusalError("There are too many rows to pack into one script. Download it as .py.")
    file, network = io.BytesIO(), lab.network
    np.savez_compressed(file, allow_pickle=False, **arrays)
    first, last = run.first // run.rows, max(last_seen(lab) // run.rows, 1)
    declared, shuffled = OPTIMIZERS[s.optimizer], f"np.random.default_rng([{s.seed}, epoch])"
    classes = [*torch_classes(network), *filter(None, [declared.torch_class])]
    hidden = torch_modules(network, s.dropout, with_output=False)
    before, after_epoch, after = _around_epochs(lab, first)
    return _SCRIPT.format(
        about=fill(" ".join(_about(lab)), 97, break_on_hyphens=False),
        classes="".join(f"\n{each}\n\n" for each in classes),
        seed=s.seed,
        modules="\n".join(f"        {module}," for module in hidden),
        optimizer=declared.torch(s.rate),
        before="".join(f"    {line}\n" for line in before),
        epochs=f"{first}, {last}" if first else last,
        order=f"{shuffled}.permutation(len(X))" if s.shuffle else "np.arange(len(X))",
        batch=s.batch or "len(X)",
        penalty="".join(f"\n            {line}" for line in _penalty(lab)),
        after_epoch="".join(f"\n        {line}" for line in after_epoch),
        after="".join(f"    {line}\n" for line in after),
        parts=parts,
        errors=_errors(lab),
        mean=_mean(lab),
        score=_score(lab),
        packed=base64.encodebytes(file.getvalue()).decode(),
    )


def _about(lab: Lab) -> Iterator[str]:
    run, sizes = lab.run, "-".join(map(str, lab.network.sizes))
    yield f"Trains a {sizes} network from Perceptron Lab. It needs only PyTorch and NumPy."
    is_changed = any(change.seen > run.first or lab.settings != run.start for change in run.changes)
    is_in_one_go = last_seen(lab) % run.rows == 0 and not (
        run.start.keep == "best" and last_seen(lab) != lab.epochs * run.rows
    )
    if lab.settings.dropout:
        yield "PyTorch draws its own dropout masks, so its numbers differ from the page's."
    elif is_changed or not is_in_one_go:
        yield "It trains in one go, with the last settings, so its numbers differ from the page's."
    else:
        yield "It gives the page's numbers, but for rounding."


def _around_epochs(lab: Lab, first: int) -> tuple[list[str], list[str], list[str]]:
    """Lines for before the epochs, for after each, and for after them all."""
    s, before, each, after = lab.settings, list[str](), list[str](), list[str]()
    if lab.run.schedule:
        epoch = f"(epoch + {first}) % {s.epochs}" if first else f"epoch % {s.epochs}"
        factor = f"(1 + np.cos(np.pi * ({epoch}) / {s.epochs})) / 2"
        if s.schedule == "step":
            factor = f"(1, 1, 0.1, 0.01)[4 * ({epoch}) // {s.epochs}]"
        before += [
            "schedule = torch.optim.lr_scheduler.LambdaLR(",
            f"    optimizer, lambda epoch: {factor}",
            ")",
        ]
        each.append("schedule.step()")
    if s.keep == "best":
        rows = lab.problem.choosing_name.replace("training", "train")
        before.append('best, lowest = None, float("inf")')
        each += [
            f'error = loss(net(tensors["X_{rows}"]), tensors["y_{rows}"]).item()',
            "if error < lowest:",
            "    best = torch.nn.utils.parameters_to_vector(net.parameters()).detach()",
            "    lowest = error",
        ]
        after.append("torch.nn.utils.vector_to_parameters(best, net.parameters())")
    return before, each, after


def _penalty(lab: Lab) -> Iterator[str]:
    s = lab.settings
    if s.l1 or s.l2:
        yield "weights = torch.cat([w.ravel() for w in net.parameters() if w.ndim == 2])"
    if s.l1:
        yield f"error = error + {s.l1!r} * weights.abs().sum()"
    if s.l2:
        yield f"error = error + {s.l2!r} / 2 * weights.square().sum()"


def _errors(lab: Lab) -> str:
    activation, loss = lab.network.layers[-1].activation, lab.run.loss.plain
    outputs = _OUTPUTS[activation.name]
    if loss is nn.squared_error:
        return f"({outputs} - targets).square() / 2"
    if loss is nn.perceptron_loss:
        return f"({outputs} - targets) * sums"
    if activation is nn.softmax:
        return "-targets * functional.log_softmax(sums, dim=1)"
    return 'functional.binary_cross_entropy_with_logits(sums, targets, reduction="none")'


def _mean(lab: Lab) -> str:
    if weighing := lab.run.loss.weighing:
        classes = "targets[:, 0].long()" if lab.network.sizes[-1] == 1 else "targets.argmax(1)"
        return f"(errors.sum(1) * sums.new_tensor({list(weighing[1])})[{classes}]).mean()"
    return "errors.sum(1).mean()"


def _score(lab: Lab) -> str:
    if lab.problem.regression:
        return "1 - (sums - targets).square().mean() / targets.var(correction=0)  # R²"
    if lab.network.sizes[-1] > 1:
        return "(sums.argmax(1) == targets.argmax(1)).double().mean()"
    outputs = _OUTPUTS[lab.network.layers[-1].activation.name]
    return f"(({outputs} > {lab.settings.threshold!r}) == (targets > 0.5)).double().mean()"
