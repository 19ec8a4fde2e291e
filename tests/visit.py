"""A page without a browser: a Session, the elements that it has described, and the tab's memory."""

from collections import defaultdict

from nn.lab.session import Session


class Visit:
    def __init__(self, link="", canvases=(), device=None):
        self.canvases = canvases
        self.kept = {}  # the records that the page keeps
        self.device = {} if device is None else device  # which outlasts the tab
        self.entries, self.place = [["", f"#speed=max&{link.lstrip('#')}"]], 0  # marks and links
        self.reload()

    def reload(self, calm=True):
        """`calm`, unless the page was stuck in the user's code, or had crashed."""
        self.session = Session()
        self.elements, self.frames = defaultdict(dict), {}
        self.commands, self.downloads = [], {}
        self.send(*(("resize", name, (400, 400, 1)) for name in self.canvases))
        self.send(*(("remembered", *kept) for kept in self.device.items()))
        if calm:
            self.send(("calm",))
        return self.go(0)

    def send(self, *events):
        """One call, as the page would make it."""
        reply = self.session.tick(events)
        for element, name, value in reply.edits:
            self.elements[element][name] = value
        self.frames |= {name: pixels.copy() for name, pixels in reply.frames.items()}
        self.commands += reply.commands
        for name, _, text in (t.partition(" ") for verb, t in reply.commands if verb == "remember"):
            self.device[name] = text
        self.downloads |= {each.name: each.data for each in reply.downloads}
        self.state = reply.status
        self._keep(*reply.keeping)
        if reply.address:
            self._show(*reply.address)
        for name in reply.job.recall if reply.job else ():
            if name in self.kept:
                self.session.workspace.records.inbox[name] = File(self.kept[name])
        return reply

    def _keep(self, records, wanted):
        for name, record in records.items():
            self.kept[name] = record if isinstance(record, str) else record.read()
        if wanted:
            self.kept = {name: record for name, record in self.kept.items() if name in wanted}

    def _show(self, is_new_entry, mark, link):
        entry = [mark, link or self.address]
        if is_new_entry:
            self.place += 1
            self.entries[self.place :] = [entry]
        self.entries[self.place] = entry

    def do(self, action, target="", value="", gesture=""):
        """Act, and keep calling until the session rests."""
        reply = self.send((action, target, value, gesture))
        while reply.wait is not None:
            reply = self.send()
        return self

    def go(self, entries):
        """Back, for −1, and Forward, for 1."""
        self.place += entries
        assert 0 <= self.place < len(self.entries)
        return self.do("address", *self.entries[self.place])

    def open(self, link):
        """Paste a link into the address bar."""
        self.entries[self.place + 1 :] = [["", f"#speed=max&{link.lstrip('#')}"]]
        return self.go(1)

    def use_table(self, content, name="table.csv"):
        """Open it and, if that is asked, say that its last column is the target."""
        self.do("upload", "", File(content, name))
        is_asked = self.lab.is_table_pending and not self.lab.refusal
        return self.do("target", "", str(len(self.lab.table.columns) - 1)) if is_asked else self

    def run(self, source, page="look", action="run"):
        """Press a button of the Python tab, with this in the editor."""
        return (
            self.do("tab", "python")
            .do("python.page", "", page)
            .do(f"python.{action}", page, source)
        )

    @property
    def output(self):
        return "\n".join(
            b.text for b in self.lab.state.selection.output.blocks if b.kind != "figure"
        )

    @property
    def starting_code(self):
        return self.elements["code"]["data-start"]

    def share(self):
        return self.do("share").elements["share-link"]["value"].partition("#")[2]

    def text(self, element):
        found = self.elements[element]
        return found.get("innerHTML", found.get("textContent"))

    def number(self, element):
        return float(self.elements[element]["data-value"])

    def screen(self):
        """All that the views say now, and the plots' pixels, but for what Undo leaves alone."""
        said = {
            (element, name): self.elements[element][name]
            for element, name in self.session.screen.shown
            if element not in ("undo", "redo", "undone") and not element.startswith("finished-")
        }
        in_view = self.session.screen.canvases.painters.keys() & self.frames.keys()
        return said | {canvas: hash(self.frames[canvas].tobytes()) for canvas in in_view}

    @property
    def address(self):
        return self.entries[self.place][1]

    @property
    def message(self):
        return self.text("message")

    @property
    def lab(self):
        return self.session.lab

    @property
    def network(self):
        return self.lab.network


class File:
    """What the worker makes of a picked file."""

    def __init__(self, content, name="table.csv", size=None):
        self.data = content.encode() if isinstance(content, str) else content
        self.name, self.size = name, size or len(self.data)

    def read(self):
        return self.data
