"""The address bar, and the link that reproduces what is on screen."""

from typing import Any

from nn.lab.engine.jobs import Job, RefusalError
from nn.lab.engine.playback import Mode
from nn.lab.panels.base import Lab, Panel
from nn.lab.panels.opening import open_link
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import HIDEABLE, SETTINGS
from nn.lab.ui.markup import tag


class Sharing(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._page = self._position = ""
        self._extra: dict[str, Any] | None = None  # what the dialog adds to the link
        self._published = self.experiment.link(), self.experiment.restarts

    def on_address(self, _: str, fragment: str) -> Job:
        """The page has opened, or Back, Forward or a pasted link has changed its address."""
        self._extra = None
        self._published = "", self.experiment.restarts  # if it fails, the address must be mended
        yield from open_link(self.lab, fragment)
        self._published = self._address(), self.experiment.restarts

    def on_origin(self, page: str, _: str) -> None:
        self._page = page

    def _address(self) -> str:
        if place := self.lab.place:
            return f"#lesson={place.lesson}" + f"&part={place.part}" * (place.part > 1)
        return self.experiment.link()

    def on_share(self, *_: str) -> None:
        e = self.experiment
        if e.mode is not Mode.REPLAY:
            e.pause()
        if e.run.opened:
            raise RefusalError(
                "A link cannot hold an opened model. Share the model's file instead."
            )
        self._extra = self._extra or {"task": e.settings.task, "hide": e.settings.hide}
        if len(e.shared_link(self._extra)) > links.LONGEST:
            raise RefusalError("There are too many points and edits here to fit in a link.")
        self.lab.orders.append(("open", "share-dialog"))

    def on_task(self, _: str, text: str) -> None:
        if self._extra:
            self._extra["task"] = SETTINGS["task"].kind.read(text[:400])

    def on_hide(self, group: str, on: str) -> None:
        if self._extra:
            hidden = set(self._extra["hide"]) - {group} | ({group} if on == "1" else set())
            self._extra["hide"] = tuple(key for key in HIDEABLE if key in hidden)

    def show(self) -> None:
        e, put = self.experiment, self.screen.put
        link = self._address()
        if link != self._published[0] and not (self.attention.dragging or self.lab.progress):
            if e.restarts > self._published[1]:  # Back undoes whatever started a new run
                self.lab.orders += [("mark", self._position), ("push", link)]
            else:
                self.lab.orders.append(("replace", link))
            self._published = link, e.restarts
        if e.restarts == self._published[1]:
            replayable = not (e.run.opened or e.run.examiner.is_costly)
            self._position = links.position(e.run.now.seen, e.run.rows) if replayable else ""
        if self._extra and e.state != "running":
            address = self._page + (link if self.lab.place else e.shared_link(self._extra))
            frame = tag("iframe", src=address, title="Perceptron Lab", width="100%", height=780)
            put("share-link", value=address)
            put("share-embed", value=str(frame))
            put("share-epoch", f"{e.run.epoch:,}")
            put("share-own", hidden=e.settings.dataset != OWN)
            put("share-moment", hidden=bool(self.lab.place))
            put("share-lesson", hidden=not self.lab.place)
            put("share-class", hidden=bool(self.lab.place))
            put("share-task", value=self._extra["task"])
            for group in HIDEABLE:
                put(f"share-hide-{group}", checked=group in self._extra["hide"])
