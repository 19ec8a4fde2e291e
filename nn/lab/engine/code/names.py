"""Which names some code takes from the page, and which it makes itself."""

import ast
import dis
from collections.abc import Iterator
from types import CodeType

from nn.own.errors import FILE, CodeError

OF_THE_RUN = frozenset({"net", "X", "y", "X_test", "y_test", "update"})


def bound_in(source: str) -> set[str]:
    steps = dis.get_instructions(compile(source, FILE, "exec"))
    return {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}


def borrowed_by(source: str) -> Iterator[tuple[ast.stmt, set[str]]]:
    """Each statement, with the names that it reads and that the code has not made by then."""
    ever, so_far = bound_in(source), set[str]()
    for statement in ast.parse(source).body:
        code, borrowed = compile(ast.Module([statement], []), FILE, "exec"), set()
        for step in dis.get_instructions(code):
            if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
                so_far.add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in so_far:
                borrowed.add(step.argval)
        yield statement, borrowed | (set(_read_by_functions(code)) - ever)


def _read_by_functions(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            steps = dis.get_instructions(inner)
            yield from (step.argval for step in steps if step.opname == "LOAD_GLOBAL")
            yield from _read_by_functions(inner)


def require_standing_alone(source: str) -> None:
    """Code with parts may look at the run, but they could not be made again if they came of it."""
    for statement, borrowed in borrowed_by(source):
        if (names := borrowed & OF_THE_RUN) and not isinstance(statement, ast.Expr):
            raise CodeError(
                f"Code that defines a part can print or plot {min(names)}, and cannot build on it.",
                statement.lineno,
                "It changes with the page, so no reload or link could bring the part back. Define "
                "the part by itself, and look around in another Run.",
            )


def without_looking(source: str) -> str:
    """Without the statements that print or plot the run."""
    lines = source.split("\n")
    for statement, borrowed in reversed(list(borrowed_by(source))):
        if borrowed & OF_THE_RUN:
            del lines[statement.lineno - 1 : statement.end_lineno]
    return "\n".join(lines).strip()
