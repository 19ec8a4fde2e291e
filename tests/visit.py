"""A page without a browser: a Session, and the state of the elements that it has described."""

from collections import defaultdict

from nn.lab.session import Session


class Visit:
    def __init__(self, link="", canvases=()):
        self.session = Session()
        self.experiment = self.session.lab.experiment
        self.elements, self.frames, self.orders = defaultdict(dict), {}, []
        self.downloads = {}
        self.send(*(("resize", name, (400, 400, 1)) for name in canvases))
        self.open(link)

    def send(self, *events):
        """One call, as the page would make it."""
        reply = self.session.tick(events)
        for element, name, value in reply.edits:
            self.elements[element][name] = value
        self.frames |= {name: pixels.copy() for name, pixels in reply.frames.items()}
        self.orders += reply.orders
        self.downloads |= {each.name: each.data for each in reply.downloads}
        self.state = reply.state
        return reply

    def do(self, action, target="", value=""):
        """Act, and keep calling until the session rests."""
        reply = self.send((action, target, value))
        while reply.wait is not None:
            reply = self.send()
        return self

    def open(self, link):
        return self.do("address", "", f"#speed=max&{link.lstrip('#')}")

    def share(self):
        return self.do("share").elements["share-link"]["value"].partition("#")[2]

    def text(self, element):
        found = self.elements[element]
        return found.get("innerHTML", found.get("textContent"))

    def number(self, element):
        return float(self.elements[element]["data-value"])

    @property
    def message(self):
        return self.text("message")

    @property
    def network(self):
        return self.experiment.run.now.network


class File:
    """What the worker makes of a picked file."""

    number = 0

    def __init__(self, content, name="table.csv", size=None):
        self.data = content.encode() if isinstance(content, str) else content
        self.name, self.size = name, size or len(self.data)

    def read(self):
        return self.data
