"""What she has in mind, and the events that come of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from voicemaster.rules.cards import FACTIONS, Card, Faction, Nation
from voicemaster.rules.events import Event

TRUST_LIMIT = 2


class SchemeKind(StrEnum):
    REST = "rest"
    LAY = "lay"  # she has advice, once the card is down
    ADVICE = "advice"
    MISSION = "mission"
    DRAW = "draw"
    RETURN = "return"
    SHOW = "show"
    REWARD = "reward"
    PUNISH = "punish"


ORDERS = (SchemeKind.LAY, SchemeKind.DRAW, SchemeKind.RETURN, SchemeKind.SHOW)
COURTSHIPS = (SchemeKind.LAY, SchemeKind.MISSION, SchemeKind.DRAW, SchemeKind.RETURN)


class Reason(NamedTuple):
    """A true fact behind her advice. `id` says what the other fields count."""

    id: str
    card: Card | None = None
    number: int = 0
    total: int = 0


class Scheme(NamedTuple):
    """One decision of hers. The journal keeps these, so that loading decides nothing again.

    `what` is a move for advice, a card for a mission, and for a reward or a punishment one of
    "reputation", "card" and "capture".
    """

    kind: SchemeKind
    nation: Nation | None = None
    what: str | None = None
    reason: Reason | None = None


class Heed(NamedTuple):
    faction: Faction
    kind: SchemeKind
    followed: bool


class Mind(NamedTuple):
    trust: Mapping[Faction, int] = dict.fromkeys(FACTIONS, 0)
    wants: Scheme | None = None
    penalty: bool = False  # refusing what she wants costs a capture point, not trust
    card_down: bool = False  # so she owes her advice
    exposing: Faction | None = None  # she owes the table one of this faction's hands
    considered: int = 1  # the last turn in which she chose whether to step in
    courted: tuple[tuple[int, Scheme], ...] = ()  # by turn
    heeds: tuple[Heed, ...] = ()


@dataclass(frozen=True, slots=True)
class Schemed(Event):
    scheme: Scheme


@dataclass(frozen=True, slots=True)
class Withdrawn(Event):
    """A repair has spoilt what she wanted, so she drops it, at no cost in trust."""

    scheme: Scheme


@dataclass(frozen=True, slots=True)
class Heeded(Event):
    heed: Heed
    trust: int


@dataclass(frozen=True, slots=True)
class Defied(Event):
    """A refusal to show a hand or to take a punishment."""

    faction: Faction


@dataclass(frozen=True, slots=True)
class Exposed(Event):
    nation: Nation
    cards: tuple[Card, ...]
