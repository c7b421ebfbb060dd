"""What a step of the conversation asks for, as plain data. The session does it, in order."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from voicemaster.language.meanings import About, Count, Deck, Dial, Meaning, Topic
from voicemaster.narration.line import Line
from voicemaster.rules.cards import Nation
from voicemaster.rules.events import Event
from voicemaster.rules.moves import Move
from voicemaster.rules.seating import Seating
from voicemaster.table.records import Record
from voicemaster.table.table import Table


@dataclass(frozen=True)
class Say:
    line_id: str
    facts: Mapping[str, object] = field(default_factory=dict)
    once: bool = False  # not again before the next prompt


def say(line_id: str, **facts: object) -> Say:
    return Say(line_id, facts)


class Recite(Enum):
    """Speeches that depend on the table as the effects before them leave it."""

    QUESTION = auto()  # the one that the new mode leaves open
    EXPECTED = auto()  # what would answer it
    HELP = auto()
    SCORE = auto()
    ADVICE = auto()
    TURN_SO_FAR = auto()
    SETTING = auto()  # the story, and who holds the cards
    FIRST_TURN = auto()  # what has come of the deal
    RECAP = auto()  # of a game that is taken up again, or its result
    HANDS = auto()  # how to lay the cards out again
    STEP = auto()  # of the lesson


@dataclass(frozen=True)
class Practised:
    """What came of a move in the lesson's practice turn."""

    table: Table
    events: tuple[Event, ...]


# What she says: `speech.py` has the words for each.
Cue = Say | Recite | Topic | Count | About | Deck | Practised | Line


@dataclass(frozen=True)
class Play:
    """Save this move or record, then say what came of it and ask the next question."""

    act: Move | Record


@dataclass(frozen=True)
class Amend:
    """Save this record and say what came of it, with no question."""

    record: Record
    quietly: bool = False


@dataclass(frozen=True)
class Deal:
    """Shelve the game on the table, and set up another."""

    seating: Seating
    same_people: bool = False
    swapped: bool = False  # the UK's and Cuba's people change places


@dataclass(frozen=True)
class Then:
    """Take these steps next, with the table as it is by then."""

    steps: tuple[Meaning, ...]


@dataclass(frozen=True)
class Petition:
    """Ask that side's phones whether the computer may take this chair."""

    nation: Nation


class Do(Enum):
    HUSH = auto()  # drop all but her essential lines
    REPEAT = auto()
    GO_BACK = auto()  # to the game that was left last
    NOTE_MISS = auto()
    LEAVE = auto()


Effect = Cue | Play | Amend | Deal | Then | Petition | Dial | Do


def asks(effect: Effect) -> bool:
    """Whether it ends with the open question, or leaves none."""
    return isinstance(effect, Play | Then) or effect in (Recite.QUESTION, Do.REPEAT, Do.LEAVE)
