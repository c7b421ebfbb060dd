"""Everything that words can mean. `str` of each is the id that scripts and lines/ use."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, cast

from voicemaster.rules.cards import CARDS, NATIONS, Card, Faction, Nation
from voicemaster.rules.moves import Move

MAX_TYPED = 2000  # characters in one typed line


class Reply(StrEnum):
    YES = "yes"
    NO = "no"
    SKIP = "skip"
    FOLLOW = "follow"  # her advice
    WAKE = "wake"  # her name, alone or before anything else


class Steer(StrEnum):
    """What may be done to the game under way."""

    UNDO = "undo"
    UNDO_TURN = "undo_turn"
    PAUSE = "pause"
    RESUME = "resume"
    QUIT = "quit"
    LAST_GAME = "last_game"  # swap it for the one that was left last
    REDEAL = "redeal"  # the cards were put away
    CONCEDE = "concede"
    EXPOSED = "exposed"  # the card in Transit was seen too early
    UNDRAWN = "undrawn"  # someone forgot to draw


class Start(StrEnum):
    """The ways into a game. The faction is the computer's."""

    NEW_GAME = "new_game"
    REMATCH = "rematch"  # only after a win; elsewhere its words mean a new game
    SWAP = "swap"  # a rematch with new allies
    TEACH = "teach"
    NO_CARDS = "no_cards"
    COMPUTER = "computer"
    COMPUTER_RED = "computer:red"
    COMPUTER_BLUE = "computer:blue"


class Query(StrEnum):
    REPEAT = "repeat"
    SCORE = "score"
    HELP = "help"
    ADVICE = "advice"


class Topic(StrEnum):
    """A question about the game. Scripts see "help" and a topic."""

    PASS = "help:pass"
    DENOUNCE = "help:denounce"
    CAPTURE = "help:capture"
    CALLS = "help:calls"
    WIN = "help:win"
    TURN = "help:turn"
    CARDS = "help:cards"
    OBJECTIVES = "help:objectives"
    MERCHANDISE = "help:merchandise"
    COUNTER_SPY = "help:counter_spy"
    REPUTATION = "help:reputation"
    CAPTURE_POINTS = "help:capture_points"
    STACK = "help:stack"
    ULTIMATUM = "help:ultimatum"
    UNDO = "help:undo"
    MANNERS = "help:manners"
    TRUST = "help:trust"
    SHARING = "help:sharing"
    HAND = "help:hand"
    LAST = "help:last"
    ALLIES = "help:allies"
    PIECES = "help:pieces"
    DEAL = "help:deal"
    DECK = "help:deck"
    HER = "help:her"
    WISH = "help:wish"
    WHY = "help:why"
    PLAYED = "help:played"
    DRAW = "help:draw"
    SECRECY = "help:secrecy"
    LENGTH = "help:length"
    STORY = "help:story"
    HONOURS = "help:honours"


class Count(StrEnum):
    """A question about one count in this game. Scripts see "score"."""

    REPUTATION = "score:reputation"
    CAPTURE = "score:capture"
    WON = "score:won"
    LEAD = "score:lead"  # who is winning
    TRUST = "score:trust"
    STACK = "score:stack"
    HANDS = "score:hands"
    USSR = "score:ussr"  # the size of this hand
    UK = "score:uk"
    CUBA = "score:cuba"
    USA = "score:usa"


class Dial(StrEnum):
    """A setting that may be changed in play."""

    LOUDER = "louder"
    QUIETER = "quieter"
    FASTER = "faster"
    SLOWER = "slower"
    STRICT_ON = "strict_on"
    STRICT_OFF = "strict_off"
    BRIEF_ON = "brief_on"
    BRIEF_OFF = "brief_off"
    ENGLISH = "language:en"
    FRENCH = "language:fr"
    MEDDLING_ON = "meddling_on"
    MEDDLING_OFF = "meddling_off"
    EASY = "strength:easy"
    MEDIUM = "strength:medium"
    HARD = "strength:hard"


class Recognition(StrEnum):
    """Of who is speaking."""

    ROLL_CALL = "roll_call"
    FORGET = "forget_voices"


class Courtesy(StrEnum):
    """It gets a friendly line, and scripts see no meaning."""

    THANKS = "thanks"
    GREETING = "greeting"


class Side(StrEnum):
    RED = "faction:red"
    BLUE = "faction:blue"


class Deck(StrEnum):
    PRINTED = "deck:printed"
    ORDINARY = "deck:ordinary"


class People(StrEnum):
    ONE = "people:1"
    TWO = "people:2"
    THREE = "people:3"
    FOUR = "people:4"


class Pronoun(StrEnum):
    """It stands for a nation or a faction, once she knows who spoke."""

    ME = "me"
    US = "us"
    THEM = "them"


Who = Nation | Faction | Pronoun
Fixable = Literal["reputation", "capture", "weapons", "files", "cards"]


@dataclass(frozen=True)
class Chair:
    """Who is to play that nation from now on."""

    nation: Nation
    computer: bool

    def __str__(self) -> str:
        return f"chair:{self.nation}:{'computer' if self.computer else 'person'}"


@dataclass(frozen=True)
class Fix:
    """What the table says a count should be. Cards are a nation's, and the rest a faction's."""

    who: Who
    what: Fixable
    number: int
    relative: bool = False  # `number` is to be added: -1 for "one too many"

    def __str__(self) -> str:
        return f"fix:{self.who}:{self.what}:{self.number:{'+' if self.relative else ''}}"


@dataclass(frozen=True)
class Was:
    """The card of the turn just ended was really this one."""

    card: Card

    def __str__(self) -> str:
        return f"was:{self.card}"


@dataclass(frozen=True)
class Name:
    """The name of a nation's person, as it was written."""

    who: Nation | Literal[Pronoun.ME]
    name: str = ""

    @property
    def nation(self) -> Nation:
        """Once she knows who spoke."""
        return Nation(self.who)

    def __str__(self) -> str:
        return f"name:{self.who}"


@dataclass(frozen=True)
class About:
    """A question about one nation or faction: "does Cuba draw?"."""

    question: Topic | Count
    who: Who

    def __str__(self) -> str:
        return str(self.question)


Meaning = (
    Move | Reply | Steer | Start | Query | Topic | Count | Dial | Recognition | Courtesy | Side
    | Deck | People | Chair | Fix | Was | Name | About
)  # fmt: skip

CHAIRS = tuple(Chair(nation, computer) for nation in NATIONS for computer in (True, False))
# All but those whose slots hold a number, a name or a pronoun.
MEANINGS: frozenset[Meaning] = frozenset().union(
    Move, Reply, Steer, Start, Query, Topic, Count, Dial, Recognition, Courtesy, Side, Deck, People,
    CHAIRS, map(Was, CARDS),
)  # fmt: skip
_BY_ID = {str(meaning): meaning for meaning in (*MEANINGS, *map(Name, NATIONS))}
_FIX = re.compile(
    rf"fix:(?:(red|blue):(reputation|capture|weapons|files)|({'|'.join(NATIONS)}):cards)"
    r":([0-9]{1,4})"
)


def parse(text: str) -> Meaning | None:
    """The meaning with exactly this id."""
    if not (fix := _FIX.fullmatch(text)):
        return _BY_ID.get(text)
    who = Faction(fix[1]) if fix[1] else Nation(fix[3])
    return Fix(who, cast(Fixable, fix[2] or "cards"), int(fix[4]))


def detail(meaning: Meaning) -> str:
    """What follows the colon: "win" of help:win."""
    return str(meaning).partition(":")[2]


def reported(meaning: Meaning) -> dict[str, str]:
    """As scripts see it."""
    match meaning:
        case About(question):
            return reported(question)
        case Topic():
            return {"meaning": Query.HELP, "topic": detail(meaning)}
        case Count():
            return {"meaning": Query.SCORE}
        case Courtesy() | Reply.FOLLOW | Name(name=""):
            return {}
    return {"meaning": str(meaning)}
