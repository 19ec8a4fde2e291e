"""Hands states to the page to keep (see static/vault.js), and asks for them back."""

from nn.lab.engine.jobs import Job, JobStatus, RefusalError, Upload
from nn.lab.engine.run import Run
from nn.lab.engine.snapshot import Bookmark, Snapshot
from nn.lab.engine.sources import Sources
from nn.lab.history import saving
from nn.lab.history.ledger import Saved, new_name
from nn.lab.settings import links
from nn.lab.state import KeptFile, State


class LostError(RefusalError):
    def __init__(self) -> None:
        super().__init__("The browser no longer has its copy of that work.")


class Records:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.outbox: dict[str, str | Upload] = {}  # for the page to keep
        self.inbox: dict[str, Upload] = {}  # what it has handed back
        self._kept_files: set[KeptFile] = set()
        # The latest of each, with its record's name and size, so that nothing is written twice.
        self._state: tuple[State, str, int] | None = None
        self._bookmark: tuple[Snapshot, str, int] | None = None

    def save(self, state: State, run: Run) -> Saved:
        if self._state is None or self._state[0] != state:
            self._state = state, *self._write(state)
        sizes, bookmark = {self._state[1]: self._state[2]}, ""
        snapshot = run.latest(state.seen)
        if snapshot.seen > run.first:
            if self._bookmark is None or self._bookmark[0] is not snapshot:
                self._bookmark = snapshot, *self._write(run.bookmark(snapshot))
            _, bookmark, size = self._bookmark
            sizes[bookmark] = size
        else:
            self._bookmark = None
        for file in state.files - self._kept_files:
            self.outbox[file.key] = self._sources.uploads[file]
        self._kept_files = state.files
        return Saved(self._state[1], bookmark, sizes | {f.key: f.size for f in state.files})

    def load(self, saved: Saved) -> Job[tuple[State, Bookmark | None]]:
        """With all that the state needs made ready."""
        at_hand = {file.key for file in self._sources.uploads}
        found = yield from self.recall(*(name for name in saved.sizes if name not in at_hand))
        try:
            state: State = saving.from_json(found[saved.state].read())
            if links.read(links.write(state.choices)).ignored:  # a redeploy has dropped an option
                raise LostError
            for file in state.files - self._sources.uploads.keys():
                self._sources.uploads[file] = found[file.key]
            # Without its bookmark a run is replayed, which only takes longer.
            marked = found.get(saved.bookmark)
            bookmark: Bookmark | None = saving.from_json(marked.read()) if marked else None
            loaded = yield from self._sources.load(state)
        except (KeyError, ValueError, OSError):
            raise LostError from None
        self._kept_files = state.files
        self._state = state, saved.state, saved.sizes[saved.state]
        return loaded, bookmark if loaded.choices == state.choices else None

    def recall(self, *names: str) -> Job[dict[str, Upload]]:
        """Those of these records that the page has."""
        yield JobStatus("", recall=names)
        found, self.inbox = self.inbox, {}
        return found

    def _write(self, value: State | Bookmark) -> tuple[str, int]:
        name, text = new_name(), saving.to_json(value)
        self.outbox[name] = text
        return name, len(text)
