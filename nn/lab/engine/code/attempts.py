"""Running the user's code as a job, with the run in its scope and all that it needs at hand."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from nn.lab.engine import retracing
from nn.lab.engine.code import host, running
from nn.lab.engine.code.blanks import traced_to_blank
from nn.lab.engine.code.transcript import Transcript
from nn.lab.engine.jobs import Job, JobStatus, Upload, data_file, fetched, labelled, table_readers
from nn.lab.engine.run import Run
from nn.lab.settings.catalog import SOURCES
from nn.lab.state import Block, KeptFile
from nn.own import CodeError

T = TypeVar("T")


class Attempt(NamedTuple, Generic[T]):
    blocks: tuple[Block, ...]
    result: T | None
    error: CodeError | None = None


def attempted(
    source: str,
    run: Run,
    uploads: Mapping[KeptFile, Upload],
    then: Callable[[dict[str, Any]], T],
) -> Job[Attempt[T]]:
    """`then` is given what the code defined, and what that prints is shown too."""
    yield from host.confining()
    scope = yield from _scope(run, set(re.findall(r"\w+", source)))
    files = {file_name(file): upload.read for file, upload in uploads.items()}
    for each in SOURCES.values():
        if each.file and f"bundled.{each.load.__name__}" in source:
            yield from fetched(each.file, each.title)
            files[each.file] = (data_file(each.file) or Path()).read_bytes
    if "read_table" in source:
        yield from table_readers()
    yield JobStatus("Running your code…")
    attempt = _once(source, scope, files, then)
    if _lacks_a_module(attempt.error) and not host.HOST.has_library:
        yield from host.completing_library()
        yield JobStatus("Running your code…")
        attempt = _once(source, scope, files, then)
    return attempt


def file_name(file: KeptFile) -> str:
    """Under which code finds it."""
    return re.sub(r"[/\\\0]", "_", file.name)[-100:].lstrip(".") or "table"


def _once(
    source: str,
    scope: Mapping[str, object],
    files: Mapping[str, Callable[[], bytes]],
    then: Callable[[dict[str, Any]], T],
) -> Attempt[T]:
    transcript = Transcript(host.HOST.echo)
    try:
        defined = running.executed(source, scope, files, transcript)
        with running.shown_in(transcript):
            result = then(defined)
    except CodeError as error:
        return Attempt(transcript.blocks(), None, traced_to_blank(error, source))
    return Attempt(transcript.blocks(), result)


def _lacks_a_module(error: BaseException | None) -> bool:
    return error is not None and (
        isinstance(error, ImportError) or _lacks_a_module(error.__cause__)
    )


def _scope(run: Run, words: set[str]) -> Job[dict[str, object]]:
    """Only what the code names, since the rows are copied and the update may need a replay."""
    train, test = run.problem.train, run.problem.test
    rows = {"X": train.inputs, "y": train.targets, "X_test": test.inputs, "y_test": test.targets}
    scope: dict[str, object] = {name: each.copy() for name, each in rows.items() if name in words}
    if "update" in words:
        scope["update"] = yield from labelled(
            "Finding the last update…", retracing.last_update(run)
        )
    return scope | {"net": run.now.network}
