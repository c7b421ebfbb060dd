"""The conversation's one piece of state, and what can happen to it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from voicemaster.conversation.effects import Effect, Say
from voicemaster.conversation.lesson import Lesson
from voicemaster.language.meanings import Meaning, Steer
from voicemaster.listening.decision import Decision
from voicemaster.narration.line import Line
from voicemaster.rules.cards import Faction, Nation
from voicemaster.rules.seating import Seating


@dataclass(frozen=True)
class Opening:
    """She has offered the ways to begin."""


@dataclass(frozen=True)
class Playing:
    """The table's own prompt is open."""

    skipped: Lesson | None = field(default=None, compare=False)  # until the table moves on


@dataclass(frozen=True)
class Asleep:
    pass


@dataclass(frozen=True)
class Paused:
    under: "Mode"


@dataclass(frozen=True)
class Asking:
    under: "Mode"
    question: "Question"
    held: tuple[Line, ...] = ()  # what she broke off to ask it


Mode = Opening | Lesson | Playing | Asleep | Paused | Asking


class Outcome(NamedTuple):
    mode: Mode
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class DidYouSay:
    meaning: Meaning
    other_voice: bool = False  # it is the responder that she asks


@dataclass(frozen=True)
class Confirm:
    line: Say
    yes: Outcome
    no: tuple[Effect, ...] = ()  # in place of the question beneath
    side: Faction | None = None  # whose yes it must be


@dataclass(frozen=True)
class WhoConcedes:
    pass


Question = DidYouSay | Confirm | WhoConcedes


class Via(Enum):
    SPOKEN = auto()
    TYPED = auto()
    TAPPED = auto()


class Manner(NamedTuple):
    """How words reach her. Only speech has a window, or can be made to need her name."""

    via: Via
    window: bool = False
    strict: bool = False
    breath: int = 1  # steps of the table that an undo takes back


TYPING = Manner(Via.TYPED)


class Said(NamedTuple):
    decision: Decision
    how: Manner = TYPING
    unsaid: tuple[Line, ...] = ()  # her lines that breaking off now would drop
    just_asked: bool = False
    more: bool = False  # another step of the same breath follows


class Timeout(Enum):
    LAPSE = auto()  # an unanswered "Did you say…?" was table talk after all
    WHICH_CARD = auto()
    REMINDER = auto()
    SLEEP = auto()


class House(NamedTuple):
    """What outlasts a game."""

    asks: bool = True  # there is an opening question
    sleeps: bool = False  # "quit" never exits
    seating: Seating | None = None  # a flag's, for every new game
    has_last: bool = False  # there is a game to go back to
    guarded: frozenset[Nation] = frozenset()  # chairs that only their own side may give away
    lesson: Lesson | None = None  # cut short by a restart, or by her sleep
    just: Steer | None = None  # REDEAL or LAST_GAME, if nothing has happened since


def bottom(mode: Mode) -> Mode:
    """What lies under any pause or question."""
    return bottom(mode.under) if isinstance(mode, Paused | Asking) else mode
