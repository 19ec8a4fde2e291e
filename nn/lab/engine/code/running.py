"""Running the user's code as a notebook would run one cell."""

import ast
import linecache
import random
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

import numpy as np

import nn
from nn.lab.engine.code.transcript import Transcript
from nn.own.errors import FILE, CodeError, explained
from nn.plots import inline


def executed(
    source: str,
    scope: Mapping[str, object],
    files: Mapping[str, Callable[[], bytes]],
    transcript: Transcript,
) -> dict[str, Any]:
    """What it defined. It finds those of the `files` that it names in its folder.

    Raises a CodeError, whose cause is the error itself.
    """
    defined = {"__name__": "__main__", "np": np, "nn": nn, "input": _no_input, **scope}
    remember(source)
    with TemporaryDirectory() as folder, chdir(folder), shown_in(transcript):
        for name, read in files.items():
            if repr(name)[1:-1] in source:
                Path(name).write_bytes(read())
        random.seed(0)  # so that a dataset is the same after a reload, and from a link
        np.random.seed(0)
        try:
            _show(_value_of(source, defined), transcript)
            inline.show()
        except SystemExit:
            pass
        except BaseException as error:
            raise explained(error) from error
    return defined


def remember(source: str) -> None:
    """So that its lines can be quoted."""
    linecache.cache[FILE] = len(source), None, source.splitlines(keepends=True), FILE


@contextmanager
def shown_in(transcript: Transcript) -> Iterator[None]:
    """What is printed, warned of or plotted goes there. No setting that it changes lasts."""

    def warned(
        message: Warning | str, _: type[Warning], file: str, line: int, *_rest: object
    ) -> None:
        place = f"Line {line}: " if file == FILE else ""
        nan = " That gives NaN, which spreads to all that is worked out from it."
        transcript.add("note", f"{place}{message}.{nan if 'invalid value' in str(message) else ''}")

    with ExitStack() as stack:
        for context in (
            redirect_stdout(transcript),
            redirect_stderr(transcript),
            np.errstate(all="warn", under="ignore"),
            np.printoptions(),
            warnings.catch_warnings(action="default"),
            inline.capturing(transcript.add_picture),
        ):
            stack.enter_context(context)
        warnings.showwarning = warned  # type: ignore[assignment]
        yield


def _value_of(source: str, defined: dict[str, Any]) -> object:
    """Of its last statement, if that is an expression."""
    module = ast.parse(source, FILE)
    last = module.body[-1] if module.body else None
    if isinstance(last, ast.Expr):
        module.body.pop()
    exec(compile(module, FILE, "exec"), defined)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), FILE, "eval"), defined)
    return None


def _show(value: object, transcript: Transcript) -> None:
    if value is not None and not inline.takes(value):
        transcript.write(f"{value!r}\n")


def _no_input(*_: object) -> NoReturn:
    raise CodeError("There is no keyboard input here.", hint="Give the value a name in the code.")
