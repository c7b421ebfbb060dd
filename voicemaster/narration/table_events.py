"""Events that come from the table's history, not from the rules."""

from dataclasses import dataclass
from enum import StrEnum

from voicemaster.genevieve.game import Game
from voicemaster.rules.cards import Nation
from voicemaster.rules.events import Event
from voicemaster.rules.moves import Move


class Deed(StrEnum):
    """What can be undone, besides a move that may be named."""

    LAY = "lay"  # a card, face down
    CONCEDE = "concede"
    REPAIR = "repair"
    TAKE_BACK = "take_back"


@dataclass(frozen=True, slots=True)
class Undone(Event):
    move: Move | Deed  # the earliest answer that was taken back
    events: tuple[Event, ...]
    was: Game  # before the undo
    whole_turn: bool
    new_card: bool  # the computer's card had been seen, so it chose again
    lay_again: bool  # between rivals, a person's card had been seen, so it went back to the hand
    search_stack: bool  # a card put under the Stack has since been shuffled into it


@dataclass(frozen=True, slots=True)
class Redealt(Event):
    pass


@dataclass(frozen=True, slots=True)
class Reseated(Event):
    nation: Nation
    computer: bool  # plays it from now on
