"""How soon each tab shows when it is first opened, and how soon Undo does, on built-in data."""

from collections.abc import Iterator

from benchmarks.harness import Bench, click, enter, rest, table, timed
from nn.lab.settings.tab_catalog import TABS

_LINKS = (
    "dataset=circles&at=100",
    "dataset=spiral&at=250",
    "dataset=bumps&at=200",
    "dataset=cancer&at=50",
    "dataset=digits&at=40",
    "dataset=mnist&at=1",
)
_TABS = [name for name, tab in TABS.items() if tab.is_always_there]
_UNDONE = "document.getElementById('epoch').dataset.value !== '0'"


def _rows(bench: Bench) -> Iterator[list[str]]:
    for link in _LINKS:
        with bench.tab(link) as page:
            took = []
            for name in _TABS:
                is_shown = f"!document.getElementById('panel-{name}').hidden"
                took.append(timed(page, click(f"tab-{name}"), is_shown))
                rest(page)
            timed(page, click("tab-network"))
            for change in (click("reset"), enter("set-layers", "3"), click("set-dataset-xor")):
                timed(page, change)
                took.append(timed(page, click("undo"), _UNDONE))
                rest(page)
        yield [link.split("&")[0].removeprefix("dataset="), *(f"{each:.0f}" for each in took)]


def run(bench: Bench) -> None:
    undos = "Undo Reset", "Undo new layers", "Undo a new dataset"
    heads = ["", *(TABS[name].label for name in _TABS), *undos]
    table("Milliseconds until it shows", heads, _rows(bench))
