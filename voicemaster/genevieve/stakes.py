"""What each way of ending the turn is worth to the responder, as a rough chance of winning."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from voicemaster.genevieve.odds import Odds, claim_chance
from voicemaster.rules.cards import CARDS, CLAIMABLE, FACTION, MEMBERS, OBJECTIVES, RIVAL, Card
from voicemaster.rules.moves import DENOUNCE, Move
from voicemaster.rules.state import Standing, State
from voicemaster.rules.turn import refusal

# Log-odds of winning, tuned on simulated games.
REPUTATION = (0.0, 0.0, 0.75, 1.2, 1.5)  # by points left
CAPTURE = (0.0, 0.1, 0.15, 0.2)
NEEDED = (0.0, 0.9, 0.25, 0.0)  # by objective cards still needed
IN_HAND = (0.0, 0.2, 0.15, 0.05)  # for each one in hand, by cards still needed
UTILITY = 0.2
DRAW = 0.25


class Stake(NamedTuple):
    passed: float
    denounced: float
    missed: float  # denounced wrongly
    caught: float  # captured, with the right verdict
    fooled: float  # captured, with the wrong one


class _Side(NamedTuple):
    reputation: int
    capture: int
    needed: tuple[int, ...]  # by objective
    held: tuple[int, ...]


def stakes(state: State) -> dict[Card, Stake]:
    responding = FACTION[state.responder]
    sides = []
    for faction in (responding, RIVAL[responding]):
        standing: Standing = state.standings[faction]
        first, second = MEMBERS[faction]
        known = state.hands[first].known + state.hands[second].known
        needed = tuple(state.rules.target(card) - standing.obtained(card) for card in OBJECTIVES)
        # Once it is called, the capture has been paid for.
        capture = standing.capture + (faction is responding and state.call is Move.CAPTURE)
        held = tuple(known.count(card) for card in OBJECTIVES)
        sides.append(_Side(standing.reputation, capture, needed, held))
    return _stakes(sides[0], sides[1], state.rules.max_reputation, bool(state.stack))


def call_values(state: State, odds: Odds, honest: float) -> dict[Move, float]:
    """Each legal call's worth to a responder who believes `odds`."""
    at = stakes(state)
    missed = sum(chance * at[card].missed for card, chance in odds.items())
    values = {
        DENOUNCE[card]: missed + chance * (at[card].denounced - at[card].missed)
        for card, chance in odds.items()
    }
    if not refusal(state, Move.PASS):
        values[Move.PASS] = sum(chance * at[card].passed for card, chance in odds.items())
    if not refusal(state, Move.CAPTURE):
        spy = odds.get(Card.COUNTER_SPY, 0) * at[Card.COUNTER_SPY].fooled
        verdicts = (_verdicts(at, odds, claim, honest) for claim in CLAIMABLE)
        values[Move.CAPTURE] = spy + sum(max(pair) for pair in verdicts)
    return values


def verdict_values(state: State, odds: Odds, claim: Card, honest: float) -> dict[Move, float]:
    truth, lie = _verdicts(stakes(state), odds, claim, honest)
    chance = sum(odds.get(card, 0) * claim_chance(card, claim, honest) for card in CLAIMABLE) or 1
    return {Move.LIE: lie / chance, Move.TRUTH: truth / chance}


def _verdicts(at: dict[Card, Stake], odds: Odds, claim: Card, honest: float) -> tuple[float, float]:
    truth = lie = 0.0
    for card, chance in odds.items():
        if card is not Card.COUNTER_SPY:
            chance *= claim_chance(card, claim, honest)
            caught, fooled = chance * at[card].caught, chance * at[card].fooled
            truth += caught if card is claim else fooled
            lie += fooled if card is claim else caught
    return truth, lie


@lru_cache(maxsize=1024)
def _stakes(us: _Side, them: _Side, ceiling: int, can_draw: bool) -> dict[Card, Stake]:
    def chance(card: Card, taker: str, ours: int = 0, theirs: int = 0, spent: int = 0) -> float:
        stolen = spent if card is Card.COUNTER_SPY else 0
        our_worth = _worth(us, min(us.reputation + ours, ceiling), -spent, card, taker == "us", 0)
        their_worth = _worth(them, them.reputation + theirs, stolen, card, taker == "them", 1)
        if card is Card.MERCHANDISE and taker == "them" and can_draw:
            their_worth += DRAW
        return 1 / (1 + exp(their_worth - our_worth))

    return {
        card: Stake(
            passed=chance(card, "them", ours=+1),
            denounced=chance(card, "us", theirs=-1),
            missed=chance(card, "stack", ours=-1),
            caught=chance(card, "them" if card is Card.COUNTER_SPY else "us", spent=1),
            fooled=chance(card, "them", spent=1),
        )
        for card in CARDS
    }


def _worth(side: _Side, reputation: int, capture: int, card: Card, gets: bool, sent: int) -> float:
    if reputation <= 0:
        return -30
    worth = REPUTATION[min(reputation, 4)] + CAPTURE[max(0, min(side.capture + capture, 3))]
    for objective, needed, held in zip(OBJECTIVES, side.needed, side.held, strict=True):
        if objective is card:
            needed, held = needed - gets, max(0, held - sent)
        if needed <= 0:
            return 30
        worth += NEEDED[min(needed, 3)] + IN_HAND[min(needed, 3)] * min(held, 3)
    return worth + UTILITY * (gets and card not in OBJECTIVES)
