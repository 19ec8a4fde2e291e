"""The links in whatever a teacher pastes or drops: a list, a form's spreadsheet, or some mail."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from urllib.parse import unquote

from nn.data.tables.table import Row
from nn.data.text import excerpt
from nn.lab.settings.hand_ins import packed, unpacked
from nn.lab.state import Entry

# A hand-in goes on over line ends and quoting marks, as mail wraps it. Any other link is a fault.
_LINK = re.compile(
    r"#(?P<key>handin|work)=(?P<packed>(?:(?!https?:)[\w\s>-])*)"
    r"|https?://[^\s#]*+(?!#(?:handin|work)=)\S*",
    re.ASCII,
)
_ADDRESS = re.compile(r"(https?://|#)[^\s,;]*")
_BROKEN = "Broken link: it has been cut short or altered."
_FOREIGN = "Not a hand-in: Hand in did not make this link."
_UNFINISHED = "Not a hand-in: it was copied from the address bar, which lacks the training."


def entries_in(rows: Iterable[Row]) -> Iterator[Entry]:
    numbers, lines = [], []
    for number, cells in rows:
        numbers.append(number)
        lines.append(unquote(" ".join(cells)))  # mail filters wrap a link in one of their own
    ends = list(accumulate(len(line) + 1 for line in lines))
    for found in _LINK.finditer("\n".join(lines)):
        index = bisect_right(ends, found.start())
        beside = excerpt(_ADDRESS.sub("", lines[index]).strip(' ,;"'), 30)
        source = f"Line {numbers[index]:,} (…{found[0].split()[0][-6:]}) {beside}".strip()
        if hand_in := unpacked(found["packed"] or ""):
            yield Entry(source, packed(hand_in), _UNFINISHED if found["key"] == "work" else "")
        else:
            yield Entry(source, "", _BROKEN if found["key"] else _FOREIGN)
