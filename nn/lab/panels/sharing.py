"""The address bar, and the link that reproduces what is on screen."""

from typing import Any

from nn.lab import links
from nn.lab.markup import tag
from nn.lab.panels.base import Lab, Panel, RefusalError
from nn.lab.settings import HIDEABLE, SETTINGS


class Sharing(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._page = ""
        self._extra: dict[str, Any] | None = None  # what the dialog adds to the link
        self._published = self.experiment.link(), self.experiment.restarts

    def on_address(self, page: str, fragment: str) -> None:
        """The page has opened, or Back, Forward or a pasted link has changed its address."""
        self._page, self._extra = page, None
        self.attention.chosen = self.attention.weight = None
        self.experiment.open(fragment)
        self._published = self.experiment.link(), self.experiment.restarts

    def on_share(self, *_: str) -> None:
        self.experiment.pause()
        s = self.experiment.settings
        self._extra = self._extra or {"task": s.task, "hide": s.hide}
        if len(self.experiment.link(self._extra)) > links.LONGEST:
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
        link = e.link()
        if link != self._published[0] and not self.attention.dragging:
            # Back undoes whatever started a new run.
            self.lab.orders.append(("push" if e.restarts > self._published[1] else "replace", link))
            self._published = link, e.restarts
        if self._extra and e.state != "running":
            address = self._page + e.link(self._extra)
            frame = tag("iframe", src=address, title="Perceptron Lab", width="100%", height=780)
            put("share-link", value=address)
            put("share-embed", value=str(frame))
            put("share-epoch", f"{e.run.epoch:,}")
            put("share-task", value=self._extra["task"])
            for group in HIDEABLE:
                put(f"share-hide-{group}", checked=group in self._extra["hide"])
