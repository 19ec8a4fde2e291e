"""Marking a class of 120, through the page and through Python."""

import io
import random
import time
from collections.abc import Iterator

from benchmarks.harness import Bench, click, rest, table, timed
from nn.lab.settings import links
from nn.lab.settings.assignment import assignment_at
from nn.lab.settings.hand_ins import HandIn, packed
from scripts.headless import opened_at, perform

STUDENTS = 120
# An assignment, and the widths and epochs that its students choose among.
CLASSES = {
    "Moons": ("#assignment=A&goal=95&dataset=moons", (4, 6, 8), (50, 100, 200)),
    "Spiral": ("#assignment=A&goal=95&dataset=spiral", (8, 12, 16), (250, 500)),
    "8×8 digits": ("#assignment=A&goal=95&dataset=digits", (12, 16, 24), (10, 20, 40)),
}


class _Pasted(io.BytesIO):
    name, size = "Pasted", 0


def _hand_ins(link: str, widths: tuple[int, ...], epochs: tuple[int, ...]) -> str:
    assignment, chance, lines = assignment_at(link), random.Random(0), []
    for number in range(STUDENTS):
        name, layers = f"Student {number}", (chance.choice(widths),) * 2
        choices = {**assignment.setup.choices, **assignment.seeds_of(name), "layers": layers}
        run = links.write(choices, seen=chance.choice(epochs))
        lines.append(f"#handin={packed(HandIn(link, name, '', run))}")
    return "\n".join(lines)


def _rows(bench: Bench) -> Iterator[list[str]]:
    for title, (link, widths, epochs) in CLASSES.items():
        text = _hand_ins(link, widths, epochs)
        with bench.tab(link[1:]) as page:
            timed(page, click("open-marking"))
            page.fill("#hand-ins", text)
            done = "document.querySelector('#marked:not([hidden]) #marking-progress[hidden]')"
            took = timed(page, click("mark-pasted"), done)
            rest(page)
            assert "0 flagged" in page.inner_text("#marking-summary")
            opened = timed(page, click("hand-in-60"))
        session = opened_at(link)
        perform(session, "mark")
        start = time.perf_counter()
        perform(session, "marking.paste", "", _Pasted(text.encode()))
        native = time.perf_counter() - start
        sizes = f"two layers of {widths[0]} to {widths[-1]}, {epochs[0]} to {epochs[-1]} epochs"
        yield [f"{title}: {sizes}", f"{took / 1000:.0f} s", f"{opened:.0f} ms", f"{native:.0f} s"]


def run(bench: Bench) -> None:
    table(f"Marking {STUDENTS} hand-ins", ["", "Page", "Open one", "Native Python"], _rows(bench))
