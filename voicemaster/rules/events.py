"""What happened, as facts. Narration, undo and the dealer all read these."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from voicemaster.rules.cards import Card, Faction, Nation
from voicemaster.rules.moves import Move
from voicemaster.rules.state import Played, Standing, Victory

Score = Literal["reputation", "capture"]
Mendable = Literal["reputation", "capture", "weapons", "files", "cards"]
DrawnFor = Literal["merchandise", "empty_hand", "request", "reward"]


@dataclass(frozen=True, slots=True)
class Event:
    pass


class Place(StrEnum):
    HAND = "hand"
    STATUETTE = "statuette"
    STACK = "stack"


@dataclass(frozen=True, slots=True)
class Called(Event):
    responder: Nation
    call: Move


@dataclass(frozen=True, slots=True)
class Claimed(Event):
    sender: Nation
    card: Card


@dataclass(frozen=True, slots=True)
class Judged(Event):
    responder: Nation
    verdict: Move


@dataclass(frozen=True, slots=True)
class Revealed(Event):
    played: Played


@dataclass(frozen=True, slots=True)
class Handed(Event):
    """A shown card leaves `giver`. It has no `taker` when it goes under the Stack."""

    card: Card
    giver: Nation
    place: Place
    taker: Nation | None = None


@dataclass(frozen=True, slots=True)
class Drew(Event):
    nation: Nation
    why: DrawnFor


@dataclass(frozen=True, slots=True)
class NothingToDraw(Event):
    nation: Nation


@dataclass(frozen=True, slots=True)
class Scored(Event):
    """A `change` of 0 is reputation earned at its ceiling."""

    faction: Faction
    score: Score
    change: int
    total: int


@dataclass(frozen=True, slots=True)
class Obtained(Event):
    faction: Faction
    card: Card
    total: int


@dataclass(frozen=True, slots=True)
class Skipped(Event):
    sender: Nation


@dataclass(frozen=True, slots=True)
class UltimatumNears(Event):
    turns: int


@dataclass(frozen=True, slots=True)
class UltimatumBegan(Event):
    pass


@dataclass(frozen=True, slots=True)
class Won(Event):
    faction: Faction
    victory: Victory


@dataclass(frozen=True, slots=True)
class Conceded(Event):
    faction: Faction


@dataclass(frozen=True, slots=True)
class Repaired(Event):
    """`who` is a nation for "cards", the size of its hand, and else a faction."""

    who: Faction | Nation
    what: Mendable
    was: int
    number: int


@dataclass(frozen=True, slots=True)
class Resettled(Event):
    """The card of that turn was really `card`."""

    played: Played  # as it had been settled
    card: Card
    wrong: tuple[Handed | Drew, ...]  # done at the table, and now to be taken back
    standings: Mapping[Faction, Standing]  # before the correction
    winner: Faction | None  # likewise


@dataclass(frozen=True, slots=True)
class TakenBack(Event):
    """The card in Transit was seen too early, so the sender lays any card."""

    sender: Nation


@dataclass(frozen=True, slots=True)
class Sent(Event):
    """Only when the program deals. The card is None for those who may not see it."""

    nation: Nation
    card: Card | None


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    """The card behind a `Drew`, when the program deals. None for those who may not see it."""

    nation: Nation
    card: Card | None
