"""What a link says of a user's table: which it is, and how its columns are used. Never a cell."""

import re
from itertools import groupby
from typing import NamedTuple

from nn.data.tables.roles import CATEGORY, IGNORED, NUMBER
from nn.data.tables.table import MOST_COLUMNS

_ROLES = {"n": NUMBER, "c": CATEGORY, "i": IGNORED}
_LETTERS = {role: letter for letter, role in _ROLES.items()}
_HEADERS = {"auto": None, "names": True, "data": False}
_HEADER_WORDS = {header: word for word, header in _HEADERS.items()}
# digest~header~target~task~roles, and perhaps ~order. Roles go in runs: in3c is i, n, n, n, c.
_FORM = re.compile(
    r"([0-9a-f]{16})~(auto|names|data)~(\d{1,5})~(classes|number)~((?:[nci]\d{0,5})+)"
    r"(?:~(\d{1,5}(?:,\d{1,5})*))?"
)


class TableSetup(NamedTuple):
    digest: str
    header: bool | None
    target: int
    classify: bool
    roles: tuple[str, ...]
    order: tuple[int, ...]

    def write(self) -> str:
        runs = ((_LETTERS[role], len(list(run))) for role, run in groupby(self.roles))
        roles = "".join(f"{letter}{length}" if length > 1 else letter for letter, length in runs)
        task = "classes" if self.classify else "number"
        parts = [self.digest, _HEADER_WORDS[self.header], str(self.target), task, roles]
        if self.order:
            parts.append(",".join(map(str, self.order)))
        return "~".join(parts)

    @classmethod
    def read(cls, text: str) -> "TableSetup":
        if found := _FORM.fullmatch(text):
            digest, header, target, task, roles, order = found.groups("")
            runs = [(_ROLES[run[0]], int(run[1:] or 1)) for run in re.findall(r"\D\d*", roles)]
            columns = sum(length for _, length in runs)
            places = tuple(int(place) for place in order.split(",") if place)
            if max((int(target), *places)) < columns <= MOST_COLUMNS:
                each = tuple(role for role, length in runs for _ in range(length))
                return cls(digest, _HEADERS[header], int(target), task == "classes", each, places)
        raise ValueError("as Share writes it")
