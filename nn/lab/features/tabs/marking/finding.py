"""The links in whatever a teacher pastes or drops: a list, a form's spreadsheet, or some mail."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from urllib.parse import unquote

from nn.data.text import excerpt
from nn.lab.settings.hand_ins import packed, unpacked
from nn.lab.state import Entry

# A hand-in goes on over line ends and quoting marks, as mail wraps it. Any other link is a fault.
_LINK = re.compile(
    r"#(?P<key>handin|work)=(?P<packed>(?:(?!https?:)[\w\s>-])*)"
    r"|https?://[^\s#]*+(?!#(?:handin|work)=)(?:(?!https?:)\S)*",
    re.ASCII,
)
_ADDRESS = re.compile(r"(https?://|#)\S*")
_BROKEN = "Broken link: it has been cut short or altered."
_FOREIGN = "Not a hand-in: Hand in did not make this link."
_UNFINISHED = "Not a hand-in: it was copied from the address bar, which lacks the training."


def entries_in(given: Iterable[str]) -> Iterator[Entry]:
    lines = [unquote(line) for line in given]  # mail filters wrap a link in one of their own
    ends = list(accumulate(len(line) + 1 for line in lines))
    every = _LINK.finditer("\n".join(lines))
    for index, on_line in groupby(every, lambda found: bisect_right(ends, found.start())):
        found = list(on_line)
        beside = excerpt(_ADDRESS.sub("", lines[index]).strip(' ,;"'), 30)
        # A form's row may have other links too, and a web page has each twice.
        wanted = [each for each in found if each["key"]] or found
        entries = (_entry(each, f"Line {index + 1:,}", beside) for each in wanted)
        yield from {entry.packed or entry.source: entry for entry in entries}.values()


def _entry(found: re.Match[str], line: str, beside: str) -> Entry:
    source = f"{line} (…{found[0].split()[0][-6:]}) {beside}".strip()
    if hand_in := unpacked(found["packed"] or ""):
        return Entry(source, packed(hand_in), _UNFINISHED if found["key"] == "work" else "")
    return Entry(source, "", _BROKEN if found["key"] else _FOREIGN)
