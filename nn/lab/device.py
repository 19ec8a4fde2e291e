"""What outlasts the tab: the lessons that are finished, and the latest work on assignments.

The page keeps each as one text. Neither is part of the state, so Undo and Back leave them alone.
"""

from collections.abc import Iterator

from nn.lab.addresses import handed_in
from nn.lab.context import Command, Lab, Remembered
from nn.lab.course import steps_of
from nn.lab.settings.assignment import is_same_homework
from nn.lab.settings.hand_ins import packed, unpacked

_MOST_WORK = 24_000  # characters, which is about 25 ordinary pieces


class Device:
    def __init__(self) -> None:
        self.remembered = Remembered()
        self._own_work = ""  # written only when it changes, or two tabs would take turns for ever

    def hear(self, name: str, text: str) -> Iterator[Command]:
        """As the device has it; or nothing, to forget it."""
        return self._keep(name, tuple(text.split()))

    def note(self, lab: Lab) -> Iterator[Command]:
        yield from self._keep("finished", self._finished(lab))
        work = lab.state.homework
        if not (work and work.role == "student" and work.name) or lab.is_moving:
            return
        if lab.is_awaiting_table or lab.state.waiting:
            return
        hand_in = handed_in(lab, work)
        if (own := packed(hand_in)) != self._own_work:
            self._own_work = own
            kept = ((text, unpacked(text)) for text in self.remembered.work)
            others = [text for text, each in kept if each and not is_same_homework(each, hand_in)]
            while others and sum(map(len, (own, *others))) > _MOST_WORK:
                del others[0]
            yield from self._keep("work", (*others, own))

    def _finished(self, lab: Lab) -> tuple[str, ...]:
        place, finished = lab.state.lesson, set(self.remembered.finished)
        if place and place.is_done:
            finished.add(f"{place.lesson}:{place.part}")
            parts = range(1, len(steps_of(place.lesson)) + 1)
            if all(f"{place.lesson}:{part}" in finished for part in parts):
                finished.add(place.lesson)
        return tuple(sorted(finished))

    def _keep(self, name: str, words: tuple[str, ...]) -> Iterator[Command]:
        if words != getattr(self.remembered, name):
            self.remembered = self.remembered._replace(**{name: words})
            yield Command("remember", " ".join((name, *words)))
