"""A student's work as one word in a link.

It is compressed JSON, so a link that has been cut short fails its checksum. Otherwise it would pass
for a shorter run. It holds no score: that is only ever replayed.
"""

import base64
import json
import re
import zlib
from functools import lru_cache
from typing import NamedTuple

from nn.lab.settings.links import LONGEST

MOST_NAME, MOST_ANSWER = 80, 2000
_MOST_BYTES = 4 * LONGEST


class HandIn(NamedTuple):
    assignment: str  # its link
    name: str
    answer: str
    run: str  # its link


@lru_cache(maxsize=4)
def packed(hand_in: HandIn) -> str:
    text = base64.urlsafe_b64encode(zlib.compress(json.dumps(hand_in).encode(), 9)).decode()
    return text.rstrip("=") + "z"  # mail programs leave a last - or _ out of a link


@lru_cache(maxsize=1024)
def unpacked(text: str) -> HandIn | None:
    """None if it is damaged. It knows its own end, and may have been wrapped over lines."""
    reader = zlib.decompressobj()
    letters = re.sub(r"[^\w-]", "", text, flags=re.ASCII)
    try:
        data = base64.urlsafe_b64decode(letters + "A" * (-len(letters) % 4))
        hand_in = HandIn(*json.loads(reader.decompress(data, _MOST_BYTES)))
    except (zlib.error, ValueError, TypeError, RecursionError):
        return None
    if not (reader.eof and all(isinstance(part, str) for part in hand_in)):
        return None
    is_short = len(hand_in.name) <= MOST_NAME and len(hand_in.answer) <= MOST_ANSWER
    return hand_in if is_short else None
