"""The lines of `nn` that worked out a stage, read from its own source."""

import ast
from functools import cache
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import nn
from nn.lab.ui.markup import Html, html, tag

_FOLDER = Path(nn.__file__).parent
_REACH = 7  # lines that are shown to either side of those marked


class Excerpt(NamedTuple):
    module: str
    name: str  # of a function, a method or a constant
    marks: tuple[str, ...] = ()  # a piece of each line that matters


def excerpts_html(excerpts: tuple[Excerpt, ...]) -> Html:
    return html(map(_written, excerpts))


def definitions_of(module: str, name: str) -> list[Excerpt]:
    """That constant, and before it the module's private functions that it is made of."""
    if name not in _nodes(module):  # it is the user's own
        return []
    used = [node.id for node in ast.walk(_node(module, name)) if isinstance(node, ast.Name)]
    helpers = [
        each for each in used if each.startswith("_") and each.islower() and each != "_check"
    ]
    helpers = [each for each in helpers if each in _nodes(module)]
    return [Excerpt(module, each) for each in dict.fromkeys([*helpers, name])]


def _written(excerpt: Excerpt) -> Html:
    node = _node(excerpt.module, excerpt.name)
    lines = _text(excerpt.module).split("\n")[node.lineno - 1 : node.end_lineno]
    marked = [n for n, line in enumerate(lines) if any(mark in line for mark in excerpt.marks)]
    first = max(min(marked, default=0) - _REACH, 0)
    last = max(marked) + _REACH if marked else len(lines)
    shown = enumerate(dedent("\n".join(lines[first : last + 1])).split("\n"), start=first)
    place = f"nn/{excerpt.module}.py, from line {node.lineno + first}"
    code = ((tag("mark", line) if n in marked else line, "\n") for n, line in shown)
    return html(tag("p.note", place), tag("pre", code))


def _node(module: str, name: str) -> ast.stmt:
    return _nodes(module)[name]


@cache
def _nodes(module: str) -> dict[str, ast.stmt]:
    """By name. Of two with one name, the outer or the earlier."""
    found: dict[str, ast.stmt] = {}
    for node in ast.walk(ast.parse(_text(module))):
        if isinstance(node, ast.FunctionDef):
            found.setdefault(node.name, node)
        elif isinstance(node, ast.Assign) and node.col_offset == 0:
            found[ast.unparse(node.targets[0])] = node
    return found


@cache
def _text(module: str) -> str:
    """The page runs bytecode, and the build puts the core's source beside it."""
    return next(p for p in _FOLDER.glob(f"{module}.*") if p.suffix != ".pyc").read_text("utf-8")
