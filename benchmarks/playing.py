"""Training on the page: epochs and frames a second, and how soon a control shows its result."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from benchmarks.harness import RESTING, Bench, click, enter, follow, number, table, timed

_PLAYGROUND = "dataset=spiral&layers=8,8&optimizer=sgd&rate=0.03&batch=10&speed=max&epochs=2500"
_LEARNED = f"document.getElementById('test-score').dataset.value >= 0.95 || {RESTING}"
_COUNT = """() => {
    window.painted = 0, window.longest = 0;
    const context = document.getElementById("plot-data").getContext("2d"), draw = context.drawImage;
    context.drawImage = (...all) => (painted++, draw.apply(context, all));
    new PerformanceObserver(list => {
        for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
    }).observe({type: "longtask"});
}"""


def _play(page: Page, link: str) -> tuple[float, float]:
    """Epochs and frames a second: the medians of three whole runs."""
    runs = []
    for _ in range(3):
        follow(page, link)
        page.evaluate("painted = 0")
        seconds = timed(page, click("train")) / 1000
        runs.append((number(page, "epoch") / seconds, page.evaluate("painted") / seconds))
    return median(run[0] for run in runs), median(run[1] for run in runs)


def _to_95(page: Page, link: str, seeds: int) -> str:
    times = []
    for seed in range(1, seeds + 1):
        follow(page, f"{link}&seed={seed}")
        taken = timed(page, click("train"), _LEARNED) / 1000
        times.append(taken if number(page, "test-score") >= 0.95 else float("inf"))
    return f"{median(times):.2f} s (slowest {max(times):.2f})"


def _responses(page: Page, dataset: str) -> Iterator[list[str]]:
    drawn = "painted > before"
    actions = {
        "Pause": (click("train"), RESTING),
        "change of rate": (enter("set-rate", 0.002), "location.hash.includes('0.002')"),
        "change of layers": (enter("set-layers", 100 if dataset == "mnist" else "8,6"), drawn),
        "change of scaling": (enter("set-scaling", "none"), drawn),
    }
    for name, (action, condition) in actions.items():
        times = []
        for _ in range(5):
            follow(page, f"dataset={dataset}&speed=max&epochs=100000")
            timed(page, click("train"), "document.getElementById('epoch').dataset.value > 0")
            if condition == drawn:  # a new run shows as epoch 0
                condition = "document.getElementById('epoch').dataset.value == 0"
            times.append(timed(page, action, condition))
        yield [f"{dataset}, while training: {name}", f"{median(times):.0f} ms", "100 ms"]


def _rows(bench: Bench) -> Iterator[list[str]]:
    with bench.tab("") as page:
        page.evaluate(_COUNT)
        epochs, frames = _play(page, _PLAYGROUND)
        yield [
            "Spiral 2-8-8-1, flat out",
            f"{epochs:.0f} epochs/s at {frames:.0f} frames/s",
            "400 at 20",
        ]
        yield [
            "Spiral's defaults to 95%, ten seeds",
            _to_95(page, "dataset=spiral&speed=max", 10),
            "1 s",
        ]
        yield ["MNIST's defaults to 95%, five seeds", _to_95(page, "dataset=mnist", 5), "10 s"]
        for dataset in ("circles", "spiral"):
            yield [
                f"Default pace, {dataset}",
                f"{_play(page, f'dataset={dataset}')[1]:.0f} frames/s",
                "30",
            ]
        for dataset in ("spiral", "mnist"):
            yield from _responses(page, dataset)
        longest = page.evaluate("longest")
        yield [
            "Longest main-thread task",
            f"{longest:.0f} ms" if longest else "under 50 ms",
            "50 ms",
        ]
    with bench.tab("", ratio=2) as page:
        page.evaluate(_COUNT)
        for dataset in ("circles", "spiral"):
            frames = _play(page, f"dataset={dataset}")[1]
            yield [f"Default pace, {dataset}, pixel ratio 2", f"{frames:.0f} frames/s", "24"]


def run(bench: Bench) -> None:
    table("On the page", ["", "Measured", "Target"], _rows(bench))
