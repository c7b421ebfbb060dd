"""Moves cards and points in the public count. Each step adds what it did to `events`."""

from voicemaster.rules.cards import FACTION, SEEKER, Card, Faction, Nation, in_order, without
from voicemaster.rules.events import (
    DrawnFor,
    Drew,
    Event,
    Handed,
    NothingToDraw,
    Obtained,
    Place,
    Score,
    Scored,
)
from voicemaster.rules.state import Hand, State


def with_hand(state: State, nation: Nation, hand: Hand) -> State:
    return state._replace(hands={**state.hands, nation: hand})


def forget_stack(state: State) -> State:
    return state._replace(stack=(None,) * len(state.stack))


def give(state: State, giver: Nation, card: Card, taker: Nation, events: list[Event]) -> State:
    events.append(Handed(card, giver, Place.HAND, taker))
    return _add(_remove(state, giver, card), taker, card)


def put_under_stack(state: State, giver: Nation, card: Card, events: list[Event]) -> State:
    events.append(Handed(card, giver, Place.STACK))
    return _remove(state, giver, card)._replace(stack=(*state.stack, card))


def obtain(state: State, giver: Nation, card: Card, by: Nation, events: list[Event]) -> State:
    faction = FACTION[by]
    old = state.standings[faction]
    total = old.obtained(card) + 1
    new = old._replace(weapons=total) if card is Card.WEAPONS else old._replace(files=total)
    events += (
        Handed(card, giver, Place.STATUETTE, SEEKER[faction, card]),
        Obtained(faction, card, total),
    )
    return _remove(state, giver, card)._replace(standings={**state.standings, faction: new})


def draw(state: State, nation: Nation, why: DrawnFor, events: list[Event]) -> State:
    if not state.stack:
        events.append(NothingToDraw(nation))
        return state
    events.append(Drew(nation, why))
    return _add(state, nation, state.stack[0])._replace(stack=state.stack[1:])


def score(state: State, faction: Faction, what: Score, change: int, events: list[Event]) -> State:
    old = state.standings[faction]
    if what == "reputation":
        total = min(old.reputation + change, state.rules.max_reputation)
        new, change = old._replace(reputation=total), total - old.reputation
    else:
        total = old.capture + change
        new = old._replace(capture=total)
    events.append(Scored(faction, what, change, total))
    return state._replace(standings={**state.standings, faction: new})


def _add(state: State, nation: Nation, card: Card | None) -> State:
    known, unseen = state.hands[nation]
    hand = Hand(known, unseen + 1) if card is None else Hand(in_order((*known, card)), unseen)
    return with_hand(state, nation, hand)


def _remove(state: State, nation: Nation, card: Card) -> State:
    known, unseen = state.hands[nation]
    if card in known:
        return with_hand(state, nation, Hand(without(known, card), unseen))
    if unseen:
        return with_hand(state, nation, Hand(known, unseen - 1))
    # The table has confirmed a card that the count rules out, so the count was wrong.
    return with_hand(state, nation, Hand((), len(known) - 1))
