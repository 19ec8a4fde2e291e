"""Opening the user's table or a saved model, and deciding what the table's columns are for."""

from dataclasses import replace

import nn
from nn.data import TableError, guess_plan
from nn.data.tables.read import reading
from nn.data.tables.table import check_bytes, excerpt
from nn.lab.engine import build, uploads
from nn.lab.engine.jobs import Job, Progress, RefusalError, Upload, fetched, labelled, table_readers
from nn.lab.panels.base import OpenTable, Panel
from nn.lab.panels.opening import use_table
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN, SOURCES
from nn.lab.settings.suggestions import resolve
from nn.lab.ui.formats import count
from nn.lab.ui.markup import options
from nn.model.file import MOST_BYTES


class Files(Panel):
    def on_drop(self, _: str, upload: Upload) -> Job:
        is_model = upload.name.lower().endswith(".json")
        return self.on_model("", upload) if is_model else self.on_upload("", upload)

    def on_upload(self, header: str, upload: Upload) -> Job:
        name, e = excerpt(upload.name, 40), self.experiment
        try:
            check_bytes(upload.size)
            yield from table_readers()
            yield Progress(f"Reading {name}…")
            table = yield from labelled(
                f"Reading {name}…", reading(upload.read(), header == "1" if header else None)
            )
        except (TableError, OSError) as error:
            raise RefusalError(f"{name} was not opened. {error}") from None
        yield Progress(f"Preparing {name}…")
        rowless = None if len(e.problem.dataset) else e.run.opened
        plan = uploads.plan_matching(table, rowless.preparation) if rowless else None
        sheet = OpenTable(upload, table, plan or guess_plan(table), header)
        if rowless and plan:
            self.lab.sheet = sheet
            yield from self._adopt(rowless, name)
            return
        try:
            use_table(self.lab, sheet, sheet.plan)
            if rowless:
                self.lab.news = (
                    f"The opened model does not fit this table, and is closed. {self.lab.news}"
                )
        except RefusalError as refusal:
            if not (self.lab.sheet and self.lab.sheet.in_use and e.settings.dataset == OWN):
                self.lab.sheet = sheet  # another column may do as the target
            raise RefusalError(f"{name} cannot be trained on as it is. {refusal}") from None

    def on_header(self, _: str, on: str) -> Job:
        self.screen.doubt("has-header")
        if self.lab.sheet:
            yield from self.on_upload(on, self.lab.sheet.upload)

    def on_target(self, _: str, index: str) -> None:
        self.screen.doubt("target")
        if (sheet := self.lab.sheet) and int(index) < len(sheet.table.columns):
            use_table(self.lab, sheet, sheet.plan.aimed_at(sheet.table, int(index)))

    def on_goal(self, _: str, task: str) -> None:
        self.screen.doubt("goal")
        if sheet := self.lab.sheet:
            use_table(self.lab, sheet, replace(sheet.plan, classify=task == "classes"))

    def on_role(self, index: str, role: str) -> None:
        self.screen.doubt(f"role-{index}")
        if role == "target":
            self.on_target("", index)
        elif (sheet := self.lab.sheet) and int(index) < len(sheet.table.columns):
            use_table(self.lab, sheet, sheet.plan.with_role(int(index), role))

    def on_model(self, _: str, upload: Upload) -> Job:
        name = excerpt(upload.name, 40)
        try:
            if upload.size > MOST_BYTES:
                raise nn.ModelError(f"It is over {MOST_BYTES // 10**6} MB, too large for a model.")
            yield Progress(f"Opening {name}…")
            yield from self._adopt(nn.Model.from_json(upload.read()), name)
            self.lab.model_file = upload
        except (nn.ModelError, RefusalError, OSError) as error:
            raise RefusalError(f"{name} was not opened. {error}") from None

    def _adopt(self, opened: nn.Model, name: str) -> Job:
        """Show a saved model on its dataset, on the open table if that fits, or else by itself."""
        e, sheet, preparation = self.experiment, self.lab.sheet, opened.preparation
        saved, source = links.read(opened.settings).choices, None
        built_in = SOURCES.get(saved.get("dataset", OWN))
        if built_in:
            yield from fetched(built_in.file, built_in.title)
        if not (built_in and uploads.fits(build.dataset_for(resolve(saved).settings), preparation)):
            if sheet and (plan := uploads.plan_matching(sheet.table, preparation)):
                source = uploads.table_source(
                    excerpt(sheet.upload.name, 40), plan.dataset(sheet.table)
                )
                sheet = replace(sheet, plan=plan, in_use=True)
            else:
                source, sheet = uploads.rowless_source(name, preparation), None
        choices = uploads.choices_for(opened, source) | {"speed": e.settings.speed}
        if source and not sheet:
            source = replace(source, saved=(opened, choices))
        e.own, self.lab.sheet = source or e.own, sheet
        e.use(choices, opened=opened)
        rowless = not len(e.problem.dataset)
        self.lab.news = f"Opened a model that was trained for {count(opened.epoch, 'epoch')}. " + (
            "Use it under Predict, or open its table to train on." if rowless else ""
        )
        if rowless:
            self.attention.tab = "predict"

    def show(self) -> None:
        put, sheet, source = self.screen.put, self.lab.sheet, self.experiment.own
        put("own-choice", hidden=source is None)
        put("own-name", source.title if source else "")
        put("upload-label", "Another…" if source else "Open your own table…")
        if sheet:
            columns = sheet.table.columns
            menu = self.remember(sheet.table, lambda: options(enumerate(c.title for c in columns)))
            put("target", menu, value=str(sheet.plan.target))
