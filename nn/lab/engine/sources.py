"""What a state only names, at hand: its files, and the tables, models and problem made of them.

This is a cache. All that is in it follows from a file's bytes, so filling it changes no state.
"""

import secrets
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import nn
from nn.data import Problem, Table, TableError
from nn.data.tables import Options
from nn.data.tables.read import reading
from nn.data.tables.table import MisreadError, Preview, check_bytes
from nn.data.text import excerpt
from nn.lab.engine import build, uploads
from nn.lab.engine.jobs import (
    Job,
    JobStatus,
    RefusalError,
    Upload,
    fetched,
    labelled,
    table_readers,
)
from nn.lab.engine.run import Run
from nn.lab.engine.table_defaults import table_source
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN, SOURCES, Source
from nn.lab.settings.declarations import Effect, Settings
from nn.lab.settings.parts import CODED, NO_PARTS, Parts, Program
from nn.lab.settings.suggestions import Choices, Resolved, resolve
from nn.lab.state import BareModel, KeptFile, OwnTable, State

_PROGRAMS_KEPT = 12
_ONE_COLUMN = "It reads as one column, and training needs two. Is the separator right?"


class Imported(NamedTuple):
    """What came of a file, with some options: a table, or else a fault."""

    preview: Preview
    table: Table | None
    fault: str = ""


class UnusableTableError(RefusalError):
    """With another reading, another target or other roles, it might be trained on."""

    def __init__(self, message: str, table: OwnTable) -> None:
        super().__init__(message)
        self.table = table


def title_of(file: KeptFile) -> str:
    return excerpt(file.name, 40)


def dataset_id(state: State, settings: Settings) -> str:
    """Alike for two states if they learn the same thing from the same rows."""
    if settings.dataset == CODED:
        return f"{CODED} {settings.parts.digest}"
    if settings.dataset != OWN or state.own is None:
        return settings.dataset
    if isinstance(state.own, BareModel):
        return state.own.file.key
    plan = state.own.plan
    if plan is None or not state.own.is_usable:
        return f"pending {state.own.file.key}"
    notation = plan.whole_percents, state.own.options.missing, state.own.options.decimal
    return repr((state.own.digest, plan.target, plan.classify, plan.roles, plan.order, notation))


def problem_id(state: State, settings: Settings) -> str:
    """Alike if they also split and prepare those rows alike."""
    model = state.model and state.model.key
    features = settings.parts.digest if settings.own_features else ""
    return repr((dataset_id(state, settings), settings.part(Effect.DATA), model, features))


class Sources:
    def __init__(self) -> None:
        self.uploads: dict[KeptFile, Upload] = {}
        self._readings: dict[tuple[KeptFile, Options], Imported] = {}
        self._models: dict[KeptFile, nn.Model] = {}
        self._sources: dict[OwnTable | BareModel, Source] = {}
        self._problems: dict[str, Problem] = {}  # the latest last
        self._parts: dict[Program, Parts] = {}
        self.may_run_code = False  # unasked and once: that which a calm reload comes back to

    def admit(self, upload: Upload) -> KeptFile:
        file = KeptFile(secrets.token_hex(6), upload.name, upload.size)
        self.uploads[file] = upload
        return file

    def read_table(self, file: KeptFile, options: Options) -> Job[Imported]:
        """Raises a TableError if no other options would help."""
        if (file, options) not in self._readings:
            label = f"Reading {title_of(file)}…"
            check_bytes(file.size)
            yield from table_readers()
            yield JobStatus(label)
            try:
                table = yield from labelled(label, reading(self.uploads[file].read(), options))
                if len(table.columns) == 1:
                    raise MisreadError(_ONE_COLUMN, table.preview)
                found = Imported(table.preview, table)
            except MisreadError as error:
                found = Imported(error.preview, None, str(error))
            self._readings[file, options] = found
        return self._readings[file, options]

    def reading(self, own: OwnTable) -> Imported:
        """One that has been made."""
        return self._readings[own.file, own.options]

    def obstacle(self, own: OwnTable) -> str:
        """Why it cannot be trained on with the target that its plan has, if it cannot."""
        try:
            self.source(replace(own, is_usable=True))
        except TableError as error:
            return str(error)
        return ""

    def model(self, file: KeptFile) -> nn.Model:
        if file not in self._models:
            self._models[file] = nn.Model.from_json(self.uploads[file].read())
        return self._models[file]

    def source(self, own: OwnTable | BareModel) -> Source:
        """Raises a TableError if a table's plan leaves nothing to learn."""
        if own not in self._sources:
            if isinstance(own, BareModel):
                preparation = self.model(own.file).preparation
                source = uploads.rowless_source(title_of(own.file), preparation)
            elif own.is_usable:
                _, table, fault = self.reading(own)
                if table is None or own.plan is None:
                    raise TableError(fault)
                source = table_source(title_of(own.file), own.plan.dataset(table))
            else:
                source = uploads.pending_source(title_of(own.file))
            self._sources[own] = source
        return self._sources[own]

    def resolve(self, state: State, choices: Choices) -> Resolved:
        own = state.own if choices.get("dataset") == OWN else None
        parts = self._parts.get(state.program, NO_PARTS) if state.program else NO_PARTS
        return resolve(choices, self.source(own) if own else None, parts)

    def problem(self, state: State, settings: Settings) -> Problem:
        wanted = problem_id(state, settings)
        problem = self._problems.pop(wanted, None)
        # Pictures are slow to prepare, so the last stay for Undo, unless a table may need the room.
        slow = [(key, kept) for key, kept in self._problems.items() if kept.dataset.image_side]
        self._problems = dict(slow[-1:] if state.own is None else [])
        if problem is None:
            saved = self.model(state.model).preparation if state.model else None
            problem = build.problem_for(settings, saved)
        self._problems[wanted] = problem
        return problem

    def keep_parts(self, program: Program, parts: Parts) -> None:
        """Those of the last few programs stay, so that Undo need not run one again."""
        earlier = [(key, kept) for key, kept in self._parts.items() if key != program]
        self._parts = dict([*earlier[-_PROGRAMS_KEPT:], (program, parts)])

    def distrust(self, program: Program | None) -> None:
        """It has failed or hung, and only the user can have it run again."""
        self._parts = {key: kept for key, kept in self._parts.items() if key != program}

    def load(self, state: State) -> Job[State]:
        """Get ready all that a state needs. Its files must be among the `uploads`.

        Returns it, or else it without its code.
        """
        may_run_code, self.may_run_code = self.may_run_code, False
        yield from fetched_dataset(state.choices)
        if state.roster and state.roster.is_going:
            yield from fetched_dataset(links.read(state.roster.assignment).choices)
        if table := state.table:
            yield from self.read_table(table.file, table.options)
        if state.batch:
            yield from table_readers()
        if state.program and state.program not in self._parts:
            unrun = state.without_code("Your code was not run again by itself, in case it hangs.")
            state = (
                (yield from self._with_code_run(state, state.program)) if may_run_code else unrun
            )
        self.problem(state, self.resolve(state, state.choices).settings)
        return state

    def _with_code_run(self, state: State, program: Program) -> Job[State]:
        # Imported here, because few visits need them.
        from nn.lab.engine.code.attempts import attempted
        from nn.lab.engine.code.programs import parts_in

        plain = state.without_code("")
        settings = self.resolve(plain, plain.choices).settings
        run = Run(settings, self.problem(plain, settings))
        try:
            attempt = yield from attempted(
                program.source, run, self.uploads, partial(parts_in, program=program)
            )
        except RefusalError as refusal:
            return state.without_code(str(refusal))
        if attempt.result is None:
            return state.without_code(f"Your code failed when it was run again: {attempt.error}")
        self.keep_parts(program, attempt.result)
        return state

    def keep_only(self, state: State, refusal: RefusalError | None) -> None:
        """An earlier state's files are read again if it comes back, so memory stays bounded."""
        offered = refusal.table if isinstance(refusal, UnusableTableError) else None
        tables = [table for table in (state.table, offered) if table]
        files = state.files | {table.file for table in tables}
        read = [(table.file, table.options) for table in tables]
        self.uploads = {file: kept for file, kept in self.uploads.items() if file in files}
        self._models = {file: kept for file, kept in self._models.items() if file in files}
        self._readings = {key: kept for key, kept in self._readings.items() if key in read}
        self._sources = {own: kept for own, kept in self._sources.items() if own == state.own}


def fetched_dataset(choices: Choices) -> Job[None]:
    if source := SOURCES.get(choices.get("dataset", "")):
        yield from fetched(source.file, source.title)
