"""What the code printed and drew, and its error. All of it stays text."""

from collections.abc import Iterator

from nn.lab.context import Lab
from nn.lab.state import Block
from nn.lab.ui.markup import LONGEST_TEXT, Html, html, tag
from nn.lab.ui.screen import Screen
from nn.own import CodeError


def told(error: CodeError, source: str) -> Iterator[Block]:
    lines = source.split("\n")
    is_placed = 0 < error.line <= len(lines)
    yield Block("error", f"Line {error.line}: {error}" if is_placed else str(error))
    if is_placed:
        yield Block("quote", lines[error.line - 1].strip())
    if error.hint:
        yield Block("note", error.hint)


def show(lab: Lab, screen: Screen) -> None:
    output = lab.state.selection.output
    blocks = lab.memo("output", output, lambda: html(map(_written, output.blocks)))
    screen.put("code-result", blocks)
    screen.put("code", data_line=output.line, data_runs=output.number)


def _written(block: Block) -> Html:
    if block.kind == "figure":
        return tag("img", src=f"data:image/png;base64,{block.text}", alt="A figure by the code")
    if block.kind in ("text", "quote"):
        starts = range(0, len(block.text), LONGEST_TEXT)  # a longer string would be cut short
        return tag(f"pre.{block.kind}", (block.text[at : at + LONGEST_TEXT] for at in starts))
    return tag(f"p.{block.kind}", block.text)
