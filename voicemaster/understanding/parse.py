"""What words may mean, before anyone decides what to do about them."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from voicemaster.language.meanings import Meaning
from voicemaster.rules.cards import Nation


class Address(IntEnum):
    """Where her name stands."""

    NONE = 0
    MENTIONED = 1  # "Genevieve is cross"
    LAST = 2  # "how do we win, Genevieve?": enough for what changes nothing
    FIRST = 3  # "Genevieve, go back", "no no Genevieve, go back"


class Stance(Enum):
    """How the speaker holds the words."""

    ASSERTED = auto()
    ASKED = auto()
    DENIED = auto()
    SUPPOSED = auto()
    REPORTED = auto()
    WITHDRAWN = auto()


@dataclass(frozen=True)
class Candidate:
    steps: tuple[Meaning, ...]  # each after the first counts where the one before leads
    chance: float  # that these steps, and no more, are what was meant
    span: tuple[int, int] = (0, 0)  # of the words that carry them, in `text.split()`
    left: tuple[Meaning, ...] = ()  # further steps, which do not count there
    exact: bool = False  # it is a set phrase
    actor: Nation | None = None  # whose decision the first step relays
    shared: bool = False  # players also say it to one another: "it's true"
    late: bool = False  # "we forgot to tell you…"
    by_suit: bool = False


@dataclass(frozen=True)
class Parse:
    text: str
    candidates: tuple[Candidate, ...] = ()  # likeliest first; the chance left over is that of talk
    address: Address = Address.NONE
    stance: Stance = Stance.ASSERTED
    unfinished: bool = False  # what follows a pause still belongs to it
