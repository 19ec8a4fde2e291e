"""A `...` that was left unfilled fails far from where it stands."""

import ast
import re

from nn.own import CodeError

_OF_A_BLANK = re.compile("ellipsis|“...”|must give numbers")


def traced_to_blank(error: CodeError, source: str) -> CodeError:
    """The first blank of the function that failed, if a blank is the cause; or else the error."""
    if not _OF_A_BLANK.search(str(error)):
        return error
    lines = [
        node.lineno
        for function in ast.parse(source).body
        if function.lineno <= error.line <= (function.end_lineno or 0)
        for node in ast.walk(function)
        if isinstance(node, ast.Assign | ast.Return) and _is_blank(node.value)
    ]
    return CodeError("This ... is still to be filled in.", min(lines)) if lines else error


def _is_blank(value: ast.expr | None) -> bool:
    return isinstance(value, ast.Constant) and value.value is ...
