"""What a link says of a user's table: which it is, and how its columns are used. Never a cell."""

import json
import re
from contextlib import suppress
from dataclasses import asdict
from itertools import groupby
from typing import NamedTuple

from nn.data.tables import Options
from nn.data.tables.roles import CATEGORY, DATE, DAY_FIRST, IGNORED, MONTH_FIRST, NUMBER
from nn.data.tables.table import MOST_COLUMNS

_ROLES = {"n": NUMBER, "c": CATEGORY, "i": IGNORED, "t": DATE, "d": DAY_FIRST, "m": MONTH_FIRST}
_LETTERS = {role: letter for letter, role in _ROLES.items()}
# digest~target~task~roles, and perhaps ~order and ~corrections, which are JSON.
# Roles go in runs: in3c is i, n, n, n, c.
_FORM = re.compile(
    r"([0-9a-f]{16})~(\d{1,5})~(classes|number)~((?:[ncitdm]\d{0,5})+)"
    r"(?:~(\d{1,5}(?:,\d{1,5})*))?(?:~(\{.*\}))?"
)


class TableSetup(NamedTuple):
    digest: str
    options: Options
    target: int
    classify: bool
    roles: tuple[str, ...]
    order: tuple[int, ...]

    def is_like(self, other: "TableSetup | None") -> bool:
        """The same cells, used alike, however each copy of the file had to be read."""
        return other is not None and self._replace(options=other.options) == other

    def write(self) -> str:
        runs = ((_LETTERS[role], len(list(run))) for role, run in groupby(self.roles))
        roles = "".join(f"{letter}{length}" if length > 1 else letter for letter, length in runs)
        parts = [self.digest, str(self.target), "classes" if self.classify else "number", roles]
        if self.order:
            parts.append(",".join(map(str, self.order)))
        if corrections := dict(asdict(self.options).items() - asdict(Options()).items()):
            parts.append(json.dumps(corrections, separators=(",", ":"), sort_keys=True))
        return "~".join(parts)

    @classmethod
    def read(cls, text: str) -> "TableSetup":
        if found := _FORM.fullmatch(text):
            digest, target, task, roles, order, corrections = found.groups("")
            runs = [(_ROLES[run[0]], int(run[1:] or 1)) for run in re.findall(r"\D\d*", roles)]
            columns = sum(length for _, length in runs)
            places = tuple(int(place) for place in order.split(",") if place)
            options = _options_in(corrections or "{}")
            if options and max((int(target), *places)) < columns <= MOST_COLUMNS:
                each = tuple(role for role, length in runs for _ in range(length))
                return cls(digest, options, int(target), task == "classes", each, places)
        raise ValueError("as Share writes it")


def _options_in(text: str) -> Options | None:
    with suppress(ValueError, TypeError, RecursionError):
        given = json.loads(text)
        return Options(**given | {"missing": tuple(given.get("missing", ()))})
    return None
