"""How the file is read: its rows as they are written, and a control for each decision."""

from dataclasses import asdict

from nn.data.tables import Options
from nn.data.tables.options import SEPARATORS, spans_in, spans_text
from nn.data.tables.table import Preview, Row
from nn.data.tables.text import ENCODINGS
from nn.data.text import excerpt
from nn.lab.context import Lab
from nn.lab.engine.jobs import Job
from nn.lab.features.own_table import corrected
from nn.lab.features.tabs.table.columns import page_of
from nn.lab.state import OwnTable, State
from nn.lab.ui.markup import Html, html, options, tag
from nn.lab.ui.screen import Screen

_LONGEST_LIST = 2000  # characters of skipped lines; more would be no use to edit


def on_option(lab: Lab, name: str, text: str) -> Job[State]:
    if name == "sheet":  # which has lines of its own
        return corrected(lab, sheet=text, header=None, skip=None)
    if name == "header":
        return corrected(lab, header=int(text))
    if name == "skip":
        return _skipping(lab, text)
    if name == "missing":
        return corrected(lab, missing=tuple(dict.fromkeys(_codes_in(text))))
    if name == "usual_missing":
        return corrected(lab, usual_missing=text == "1")
    return corrected(lab, **{name: text})


def _codes_in(text: str) -> list[str]:
    """Between semicolons if there are any, since a code may have a decimal comma."""
    return [code.strip() for code in text.split(";" if ";" in text else ",") if code.strip()]


def on_line(lab: Lab, number: str, is_used: str) -> Job[State]:
    line, skipped = int(number), lab.reading.preview.decided.skip if lab.reading else ""
    spans = [] if is_used == "1" else [range(line, line + 1)]
    for span in spans_in(skipped or ""):
        is_cut = line in span
        spans += [range(span.start, line), range(line + 1, span.stop)] if is_cut else [span]
    return _skipping(lab, spans_text(sorted(spans, key=lambda span: span.start)))


def _skipping(lab: Lab, lines: str) -> Job[State]:
    """The number of header rows stays as it is on the screen."""
    header = lab.reading.preview.decided.header if lab.reading else None
    return corrected(lab, skip=lines.strip(), header=header)


def on_guess(lab: Lab, *_: str) -> Job[State]:
    return corrected(lab, **asdict(Options()))


def show(lab: Lab, own: OwnTable, screen: Screen) -> None:
    preview, put = lab.sources.reading(own).preview, screen.put
    decided = preview.decided
    menus = {
        "sheet": {name: name for name in preview.sheets},
        "encoding": ENCODINGS,
        "separator": SEPARATORS,
    }
    for name, labels in menus.items():
        if (value := getattr(decided, name)) is not None:  # a link may have asked for any
            put(f"read-{name}", options(({value: value} | labels).items()), value=value)
    for name in (*menus, "header"):
        put(f"read-{name}-field", hidden=getattr(decided, name) is None)
    put("read-decimal", value=decided.decimal)
    put("read-header", value=str(decided.header or 0))
    is_listed = len(decided.skip or "") <= _LONGEST_LIST
    put("read-skip", value=decided.skip if is_listed else "")
    put("read-skip", placeholder="none" if is_listed else "too many to list")
    has_commas = any("," in code for code in decided.missing)
    codes = (
        "".join(f"{code}; " for code in decided.missing)
        if has_commas
        else ", ".join(decided.missing)
    )
    put("read-missing", value=codes.strip())
    put("read-usual", checked=decided.usual_missing)
    put("read-afresh", hidden=own.options == Options())
    _show_rows(lab, preview, screen)


def _show_rows(lab: Lab, preview: Preview, screen: Screen) -> None:
    rows = [*preview.first, *preview.last]
    shown = page_of(lab, max(len(row) for _, row in rows))[1]
    spans = lab.memo("skipped", preview.decided, lambda: spans_in(preview.decided.skip or ""))
    skipped = {line for line, _ in rows if any(line in span for span in spans)}

    def written(row: Row) -> Html:
        line, cells = row
        use = "skipped" if line in skipped else "names" if line in preview.header_lines else "data"
        wiring = {"id": f"line-{line}", "data_change": "table.line", "data_arg": line}
        tick = tag("input", type="checkbox", aria_label=f"Use line {line}", **wiring)
        label = tag("label", tick, f"{line:,}", tag("span", use))
        texts = (excerpt(cells[index], 24) if index < len(cells) else "" for index in shown)
        return tag(f"tr.{use}", tag("th", label, scope="row"), (tag("td", text) for text in texts))

    parts = (tag("tbody", map(written, part)) for part in (preview.first, preview.last) if part)
    screen.put("written", tag("table.written", html(parts)))
    for line, _ in rows:
        screen.put(f"line-{line}", checked=line not in skipped)
