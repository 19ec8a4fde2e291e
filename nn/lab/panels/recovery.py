"""The events that would bring a new worker to this very moment, should this one die.

A run is a function of its link, so they are few: open the files again, then follow the link.
"""

import json
from dataclasses import asdict, replace
from typing import Any

from nn.data.tables import Plan
from nn.lab.engine.jobs import Job
from nn.lab.panels.base import Panel, Place
from nn.lab.panels.opening import open_link, use_table
from nn.lab.settings import links


class Recovery(Panel):
    def on_replan(self, plan: str, _: str) -> None:
        if sheet := self.lab.sheet:
            parts: dict[str, Any] = json.loads(plan)
            parts |= {key: tuple(parts[key]) for key in ("roles", "reasons", "order")}
            use_table(self.lab, replace(sheet, in_use=False), Plan(**parts))

    def on_resume(self, link: str, extras: tuple[str, tuple[str, int] | None]) -> Job:
        e, (tab, place) = self.experiment, extras
        if opened := e.run.opened:
            read = links.read(link)
            changes, seen = links.read_course(read, e.run, [])
            e.use(read.choices, changes, opened)
            e.seek(seen)
        else:
            yield from open_link(self.lab, link)
        self.attention.tab, self.lab.place = tab, Place(*place) if place else None
        self.lab.orders.clear()
        self.lab.news = "Python stopped and was started again. You are back where you were."

    def show(self) -> None:
        lab, e = self.lab, self.experiment
        if lab.progress:
            return
        events: list[object] = []
        if sheet := lab.sheet:
            events.append(["upload", sheet.header, {"file": sheet.upload.number}])
            if sheet.in_use:
                plan = self.remember(sheet, lambda: json.dumps(asdict(sheet.plan)))
                events.append(["replan", plan, ""])
        if e.run.opened and lab.model_file:
            events.append(["model", "", {"file": lab.model_file.number}])
        events.append(["resume", e.link_here(e.choices), [self.attention.tab, lab.place]])
        self.screen.put("body", data_resume=json.dumps(events))
