"""One thing that she says."""

from dataclasses import dataclass

from voicemaster.rules.cards import Faction


@dataclass(frozen=True)
class Line:
    id: str
    text: str
    essential: bool = False  # the table needs it to keep cards and points right: it is never cut
    implied: bool = False  # the table knows it already, so it is said only on "repeat"
    window: bool = False  # a read-back: by voice, the table may say "no" after it
    tone: bool = False  # by voice, a tone stands for these words
    audience: Faction | None = None  # None is everyone
    to_computer: bool = False  # she is addressing the computer, not the people
