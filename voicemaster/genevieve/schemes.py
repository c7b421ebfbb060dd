"""When she steps in, and with what: a function of the game so far, with no chance in it."""

from voicemaster.genevieve.advice import advise
from voicemaster.genevieve.game import Duty, Game
from voicemaster.genevieve.mind import TRUST_LIMIT, Mind, Scheme, SchemeKind
from voicemaster.rules.cards import (
    CARDS,
    FACTION,
    FACTIONS,
    MEMBERS,
    OBJECTIVES,
    RIVAL,
    Faction,
    Nation,
)
from voicemaster.rules.state import State

REST = Scheme(SchemeKind.REST)
GAP = 3  # turns from one scheme to the next, at the least
FIRST_COURTED = Faction.RED
ROTATION = (SchemeKind.LAY, SchemeKind.DRAW, SchemeKind.MISSION)  # DRAW stands for either request


def decide(game: Game, duty: Duty) -> Scheme:
    state, mind = game
    assert mind is not None
    if duty == "advise":
        return advise(game, unasked=True)
    if duty == "expose":
        assert mind.exposing is not None
        return _expose(state, mind.exposing)
    if duty == "settle":
        faction = next(one for one in FACTIONS if abs(mind.trust[one]) == TRUST_LIMIT)
        return _reward(state, faction) if mind.trust[faction] > 0 else _punish(state, faction)
    return _consider(state, mind)


def _consider(state: State, mind: Mind) -> Scheme:
    # What she began on the eve of the ultimatum could not be settled.
    if state.turn + 1 >= state.rules.ultimatum_turn:
        return REST
    faction = FIRST_COURTED
    if mind.courted:
        turn, last = mind.courted[-1]
        assert last.nation is not None
        # An order to lay the card goes to the sender, but it courts the responder.
        faction = (
            FACTION[last.nation] if last.kind is SchemeKind.LAY else RIVAL[FACTION[last.nation]]
        )
        # She comes back a turn sooner to a faction that is one step from settling up.
        if state.turn - turn < GAP - bool(mind.trust[faction]):
            return REST
    kinds = [scheme.kind for _, scheme in mind.courted[len(mind.courted) % 2 :: 2]]
    # The first card shown sets where she starts, so that games do not all open alike.
    start = (CARDS.index(state.past[0].card) if state.past else 0) + FACTIONS.index(faction)
    if kinds:
        start = ROTATION.index(SchemeKind.DRAW if kinds[-1] is SchemeKind.RETURN else kinds[-1]) + 1
    sends = FACTION[state.sender] is faction
    for step in range(len(ROTATION)):
        kind = ROTATION[(start + step) % len(ROTATION)]
        if kind is SchemeKind.LAY:
            return REST if sends else Scheme(SchemeKind.LAY, state.sender)
        if kind is SchemeKind.DRAW:
            scheme = _request(state, mind, faction)
        elif state.standings[faction].reputation == 1:
            scheme = None
        else:
            scheme = _mission(state) if sends else REST
        if scheme:
            return scheme
    return REST


def _mission(state: State) -> Scheme | None:
    hand = state.hands[state.sender]
    if not hand.known or (len(set(hand.known)) == 1 and not hand.unseen):
        return None  # with no other card to send, obeying would mean nothing
    # The rivals hear it, so she never asks for the card that would win them the game.
    rivals = state.standings[FACTION[state.responder]]
    fatal = [card for card in OBJECTIVES if rivals.obtained(card) + 1 == state.rules.target(card)]
    cards = [card for card in CARDS if card in hand.known and card not in fatal]
    if not cards:
        return None
    # The cards shown so far pick among the rest, so that missions vary with no chance in them.
    shown = sum(CARDS.index(played.card) + 1 for played in state.past)
    return Scheme(SchemeKind.MISSION, state.sender, cards[shown % len(cards)])


def _request(state: State, mind: Mind, faction: Faction) -> Scheme | None:
    poorer, richer = _by_size(state, faction)
    draw = Scheme(SchemeKind.DRAW, poorer) if state.stack else None
    put_back = Scheme(SchemeKind.RETURN, richer) if state.hands[richer].size > 1 else None
    mine = [s.kind for _, s in mind.courted if s.nation in MEMBERS[faction]]
    drew_last = mine.count(SchemeKind.DRAW) > mine.count(SchemeKind.RETURN)
    return (put_back or draw) if drew_last or state.hands[poorer].size > 3 else (draw or put_back)


def _reward(state: State, faction: Faction) -> Scheme:
    if state.standings[faction].reputation < state.rules.max_reputation:
        what = "reputation"
    else:
        what = "card" if state.stack else "capture"
    return Scheme(SchemeKind.REWARD, _by_size(state, faction)[0], what)


def _punish(state: State, faction: Faction) -> Scheme:
    richer = _by_size(state, faction)[1]
    if state.standings[faction].reputation > 1:
        return Scheme(SchemeKind.PUNISH, richer, "reputation")
    return Scheme(SchemeKind.PUNISH, richer, "card" if state.hands[richer].size else "capture")


def _expose(state: State, faction: Faction) -> Scheme:
    hands = state.hands
    nation = max(MEMBERS[faction], key=lambda one: (hands[one].unseen, hands[one].size))
    return Scheme(SchemeKind.SHOW, nation) if hands[nation].size else REST


def _by_size(state: State, faction: Faction) -> list[Nation]:
    return sorted(MEMBERS[faction], key=lambda nation: state.hands[nation].size)
