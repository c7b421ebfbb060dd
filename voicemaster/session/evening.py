"""What she remembers of the evening, beside its games. It outlasts a restart, but not the night."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from voicemaster.conversation.lesson import Course, Lesson, at_step
from voicemaster.conversation.modes import Asleep, Mode, bottom
from voicemaster.narration.narrator import Memory, Narrator
from voicemaster.system import writing
from voicemaster.table.saved import EVENING_GAP

FILE = "evening.json"


class _Notes(NamedTuple):
    at: float  # when she last spoke, in Unix time
    memory: Memory
    lesson: tuple[Course, int] | None


_NOTES = TypeAdapter(_Notes)


class Evening:
    """A file that is lost or damaged costs only a repeated joke, so she says nothing of it."""

    def __init__(self, narrator: Narrator, folder: Path | None, clock: Callable[[], float]) -> None:
        self.lesson: Lesson | None = None  # the one under way, even while she sleeps
        self._narrator, self._clock, self._at = narrator, clock, clock()
        self._path = folder / FILE if folder else None
        if self._path:
            with contextlib.suppress(OSError, ValueError, IndexError):
                self._at, narrator.memory, place = _NOTES.validate_json(self._path.read_bytes())
                self.lesson = at_step(*place) if place else None
        self.lapse()

    def lapse(self) -> None:
        """Forget it all, if the evening is over."""
        if abs(self._clock() - self._at) >= EVENING_GAP:
            self._narrator.new_evening()
            self.lesson, self._at = None, self._clock()

    def keep(self, mode: Mode) -> None:
        """She has just spoken."""
        self._at, under = self._clock(), bottom(mode)
        if under != Asleep():
            self.lesson = under if isinstance(under, Lesson) else None
        if self._path:
            place = (self.lesson.course, self.lesson.at) if self.lesson else None
            with contextlib.suppress(OSError):
                notes = _Notes(self._at, self._narrator.memory, place)
                writing.replace(self._path, _NOTES.dump_json(notes))
