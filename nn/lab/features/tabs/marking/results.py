"""The marks: a table whose rows open their runs, and the same as CSV."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from nn.data.text import excerpt
from nn.lab.arriving import opened_work
from nn.lab.context import Download, Lab, Outcome
from nn.lab.engine.homework import goals_of
from nn.lab.engine.jobs import Job
from nn.lab.engine.marking import OTHER_ASSIGNMENT
from nn.lab.settings import links
from nn.lab.settings.assignment import assignment_at, plain_name
from nn.lab.settings.hand_ins import HandIn, unpacked
from nn.lab.state import Achieved, Entry, Roster, State
from nn.lab.transitions import at_rest, with_tab
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, tag
from nn.lab.ui.screen import Screen
from nn.model.spreadsheet import inert, to_csv

_TELLING_ANSWER = 40  # characters; shorter ones may be alike by chance
_COLUMNS = (
    "number", "name", "goals met", "goals", "score", "hidden neurons", "epochs", "answer", "flags",
    "code", "link",
)  # fmt: skip
_NOBODY = HandIn("", "", "", "")


class _Line(NamedTuple):
    number: int  # from 1
    entry: Entry
    hand_in: HandIn
    met: int | None  # of the goals; None if it was not replayed
    goals: int
    flags: tuple[str, ...]

    @property
    def achieved(self) -> Achieved | None:
        return self.entry.mark and self.entry.mark.achieved


def on_open(lab: Lab, number: str, _: str) -> Job[State]:
    """Beside the teacher's assignment, whatever the link says that it was for."""
    roster = lab.state.roster or Roster()
    hand_in = next((unpacked(each.packed) for each in roster.entries[int(number) - 1 :]), None)
    if hand_in is None:
        return lab.state
    outcome = yield from opened_work(lab, hand_in._replace(assignment=roster.assignment), "review")
    is_reviewing = lab.state.homework is not None and lab.state.homework.role == "review"
    state = replace(outcome.state, put_by=lab.state.put_by if is_reviewing else at_rest(lab))
    is_in_a_tab = _code_of(hand_in) or assignment_at(roster.assignment).is_by_hand
    return state if is_in_a_tab else with_tab(state, "marking")


def on_download(lab: Lab, *_: str) -> Outcome:
    rows = (_csv_row(lab, line) for line in _lines(lab.state.roster or Roster()))
    text = to_csv(_COLUMNS, rows).encode(errors="replace")
    return Outcome(lab.state, downloads=(Download.csv("marks.csv", text),))


def _csv_row(lab: Lab, line: _Line) -> list[object]:
    hand_in, entry = line.hand_in, line.entry
    score, neurons, epochs = line.achieved[:3] if line.achieved else (None, None, None)
    figures = line.met, line.goals, score and round(score, 4), neurons, epochs
    flags = " ".join(line.flags) if entry.mark else "Not marked yet."
    texts = map(inert, (hand_in.answer, flags, _code_of(hand_in)))
    link = "" if entry.fault else f"{lab.page_url}#handin={entry.packed}"
    return [line.number, inert(hand_in.name or entry.source), *figures, *texts, link]


@lru_cache(maxsize=1024)
def _run_of(hand_in: HandIn) -> links.Link:
    return links.read(hand_in.run)


def _code_of(hand_in: HandIn) -> str:
    program = _run_of(hand_in).program
    return program.source if program else ""


def _lines(roster: Roster) -> Iterator[_Line]:
    assignment = assignment_at(roster.assignment)
    hand_ins = [unpacked(entry.packed) or _NOBODY for entry in roster.entries]
    duplicates = _duplicates(hand_ins)
    for number, (entry, hand_in) in enumerate(zip(roster.entries, hand_ins, strict=True), start=1):
        achieved, flags = entry.mark or (None, ())
        met = (
            sum(goal.is_met for goal in goals_of(assignment.brief, achieved)) if achieved else None
        )
        yield _Line(number, entry, hand_in, met, assignment.goals, (*flags, *duplicates[number]))


def _duplicates(hand_ins: list[HandIn]) -> dict[int, list[str]]:
    """A flag for each row that shares its link, or else its name, run or answer, with others."""
    groups: dict[tuple[str, object], list[int]] = defaultdict(list)
    for number, hand_in in enumerate(hand_ins, start=1):
        if hand_in is not _NOBODY:
            groups["link", hand_in].append(number)
            groups["run", _run_of(hand_in).numbers].append(number)
            groups["name", plain_name(hand_in.name)].append(number)
        if len(answer := plain_name(hand_in.answer)) >= _TELLING_ANSWER:
            groups["answer", answer].append(number)
    flags: dict[int, list[str]] = defaultdict(list)
    told: dict[int, set[int]] = defaultdict(set)
    for kind in ("link", "name", "run", "answer"):
        for numbers in (group for (of, _), group in groups.items() if of == kind and group[1:]):
            for number in numbers:
                others = [n for n in numbers if n != number and n not in told[number]]
                told[number].update(others)
                if others:
                    rows = formats.listed(map(str, others), 3)
                    flags[number].append(f"Duplicate: the same {kind} as number {rows}.")
    return flags


def show(lab: Lab, roster: Roster, screen: Screen) -> None:
    work = lab.state.homework
    in_view = unpacked(work.handed) if work else None
    key = roster.assignment, roster.entries, in_view
    summary, table = lab.memo("marks", key, lambda: _summary_and_table(roster, in_view))
    screen.put("marking-terms", _terms(roster))
    strangers = sum(OTHER_ASSIGNMENT in entry.mark.flags for entry in roster.entries if entry.mark)
    screen.put("marking-doubt", hidden=2 * strangers <= len(roster.entries))
    screen.put("marked", hidden=not roster.entries)
    screen.put("marking-summary", summary)
    screen.put("marks", table)


def _terms(roster: Roster) -> str:
    if not roster.assignment:
        return "Paste the link that you gave the class. Each hand-in is held against that."
    assignment = assignment_at(roster.assignment)
    return f"“{assignment.brief.title}”, with {formats.count(assignment.goals, 'goal')}."


def _summary_and_table(roster: Roster, in_view: HandIn | None) -> tuple[str, Html]:
    lines = list(_lines(roster))
    parts = [formats.count(len(lines), "link")]
    if lines and lines[0].goals:
        names = {plain_name(line.hand_in.name) for line in lines if line.met == line.goals}
        parts.append(f"{formats.count(len(names), 'name')} with every goal met")
    parts.append(f"{sum(bool(line.flags) for line in lines):,} flagged")
    heads = "No.", "Name", "Goals met", "Score", "Neurons", "Epochs", "Answer"
    head = tag("tr", (tag("th", name, scope="col") for name in heads))
    rows = (_row(line, in_view is not None and line.hand_in[1:] == in_view[1:]) for line in lines)
    return f"{', '.join(parts)}.", tag(
        "table.listing.marks", tag("thead", head), tag("tbody", rows)
    )


@lru_cache(maxsize=1024)  # the table is written again for each hand-in that is marked
def _row(line: _Line, is_in_view: bool) -> Html:
    hand_in, achieved = line.hand_in, line.achieved
    wiring = {"id": f"hand-in-{line.number}", "data_click": "marking.open", "data_arg": line.number}
    name = tag("button.link", hand_in.name or "No name", type="button", **wiring)
    figures = [formats.NOTHING if line.entry.mark else "…"] * 4
    if achieved and achieved.score is not None:
        score = formats.share(achieved.score, achieved.is_regression)
        met = f"{line.met} of {line.goals}" if line.goals else formats.NOTHING
        figures = [met, score, f"{achieved.neurons:,}", f"{achieved.epochs:,}"]
    flags, has_code = [tag("mark", each) for each in line.flags], _code_of(hand_in) != ""
    return tag(
        "tr",
        tag("td", str(line.number)),
        tag("th", name if line.entry.packed else line.entry.source, flags, scope="row"),
        (tag("td", figure) for figure in figures),
        tag("td", excerpt(hand_in.answer, 300), tag("small", "With code") if has_code else ""),
        aria_current="true" if is_in_view else None,
    )
