"""What a session asks of the front ends plugged into it.

Every method is called on the session's thread and must return at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from voicemaster.language.meanings import Meaning, reported
from voicemaster.listening.decision import Decision
from voicemaster.narration.bank import Bank
from voicemaster.narration.line import Line
from voicemaster.rules.moves import Move
from voicemaster.session.inputs import Tapped
from voicemaster.session.seats import Refused
from voicemaster.session.snapshot import Snapshot
from voicemaster.settings.config import Config
from voicemaster.understanding.phrases import Phrasebook


@dataclass(frozen=True)
class Update:
    snapshot: Snapshot
    said: tuple[Line, ...] = ()  # new lines; the voice may take a while to get through them
    steps: tuple[Meaning, ...] = ()  # what was acted on
    advice: Move | None = None  # if that was asked for
    decision: Decision | None = None  # what typed, tapped or spoken words came to
    spoken: bool = False  # the decision came from the microphone
    waiting: bool = False  # she has just finished speaking and now waits for the table
    face_down: bool = False  # `heard` and `decision` may name a card that the rivals must not learn
    late_tap: Tapped | None = None  # dropped: the question had changed, or it was not that chair's
    told: tuple[tuple[str, Refused], ...] = ()  # to one phone each, by its badge
    bank: Bank | None = None  # her lines, in the language of the moment

    @property
    def heard(self) -> str | None:
        """The first step, as scripts know it."""
        return next((one["meaning"] for one in map(reported, self.steps) if one), None)

    @property
    def topic(self) -> str | None:
        """Of a question about the game."""
        return next((one["topic"] for one in map(reported, self.steps) if "topic" in one), None)


class Screen(Protocol):
    def show(self, update: Update) -> None: ...


class Speech(Protocol):
    """Her ear and her voice, which must change language with her."""

    def can_speak(self, language: str) -> bool: ...

    def change_language(self, config: Config, phrases: Phrasebook) -> None: ...


class Voice(Protocol):
    def say(self, line: Line, number: int) -> None:
        """Play one line, then post `Spoken(number)`, also when it could not be played."""

    def hush(self) -> None:
        """Drop the line being played. Its `Spoken` is no longer awaited."""

    def chime(self) -> None:
        """The soft sound for a command taken."""

    def prepare(self, texts: Sequence[str]) -> None:
        """Render these ahead, most urgent first, in place of the last such list."""

    def adjust(self, speed: float, volume: float) -> None: ...
