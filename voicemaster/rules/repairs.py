"""Sets the count right when the table says that it is wrong.

A repair never ends the game, passes a ceiling, or makes or loses a card.
"""

from enum import StrEnum
from typing import NamedTuple

from voicemaster.rules import counting, turn
from voicemaster.rules.cards import DEAL, FACTION, RIVAL, Card, Faction, Nation
from voicemaster.rules.events import Event, Mendable, Repaired, TakenBack
from voicemaster.rules.moves import IllegalMove, Move, Prompt
from voicemaster.rules.state import Hand, State


class Repair(NamedTuple):
    who: Faction | Nation  # a nation for "cards", the size of its hand
    what: Mendable
    number: int


class Unmended(StrEnum):
    """Why the table is left as it is."""

    DEALT = "dealt"  # she holds the cards, so her count cannot be wrong
    OVER = "over"
    UNCHANGED = "unchanged"
    ENDS_GAME = "ends_game"
    CEILING = "ceiling"  # of reputation
    TOTAL = "total"  # the Stack, or the deck, has too few cards to make up the difference
    IN_TRANSIT = "in_transit"  # the card in Transit counts as the sender's, who so holds one
    NO_CARD = "no_card"  # none is in Transit
    TOO_LATE = "too_late"  # the next turn has had its call, or no card has been shown
    REAL_CARDS = "real_cards"  # the computer cannot hold them
    LAST_PERSON = "last_person"


def count_of(state: State, repair: Repair) -> int:
    """What she has counted where the table says `repair.number`."""
    if repair.what == "cards":
        return state.hands[Nation(repair.who)].size
    return int(getattr(state.standings[Faction(repair.who)], repair.what))


def refusal(state: State, repair: Repair) -> Unmended | None:
    who, what, number = repair
    more = number - count_of(state, repair)
    if state.winner:
        return Unmended.OVER
    if not more:
        return Unmended.UNCHANGED
    if what == "capture":
        return None
    if what == "reputation":
        if number > state.rules.max_reputation:
            return Unmended.CEILING
        return None if number else Unmended.ENDS_GAME
    if what == "cards":
        if who == state.sender and not number and state.prompt is not Prompt.CALL:
            return Unmended.IN_TRANSIT
    elif number >= state.rules.target(Card(what)):
        return Unmended.ENDS_GAME
    elif more > 0 and number > _not_won_by(state, RIVAL[Faction(who)], Card(what)):
        return Unmended.TOTAL
    return Unmended.TOTAL if more > len(state.stack) else None


def apply(state: State, repair: Repair) -> tuple[State, list[Event]]:
    if reason := refusal(state, repair):
        raise IllegalMove(f"{repair}: {reason}")
    (who, what, number), was = repair, count_of(state, repair)
    events: list[Event] = [Repaired(who, what, was, number)]
    if what == "cards":
        state = counting.with_hand(state, Nation(who), Hand((), number))
    else:
        standing = state.standings[Faction(who)]._replace(**{what: number})
        state = state._replace(standings={**state.standings, Faction(who): standing})
    if what not in ("reputation", "capture"):
        state = state._replace(stack=(None,) * (len(state.stack) + was - number))
    return turn.ready_sender(state, events), events


def take_back(state: State) -> tuple[State, list[Event]]:
    """The card in Transit was seen too early, so the turn starts again."""
    if state.winner:
        raise IllegalMove("a card taken back after the end")
    events: list[Event] = [TakenBack(state.sender)]
    if state.call is Move.CAPTURE:
        state = counting.score(state, FACTION[state.responder], "capture", +1, events)
    return state._replace(prompt=Prompt.CALL, call=None, claim=None, verdict=None), events


def _not_won_by(state: State, faction: Faction, card: Card) -> int:
    copies = sum(cards.count(card) for cards in (*DEAL.values(), state.rules.stack))
    return copies - state.standings[faction].obtained(card)
