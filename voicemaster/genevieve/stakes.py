"""What each call or verdict is worth to the responder, as a chance of winning."""

from functools import lru_cache
from typing import TYPE_CHECKING

from voicemaster.genevieve.encoding import CAUGHT, FOOLED, PASSED, Row, encode
from voicemaster.genevieve.game import Game
from voicemaster.rules.cards import CLAIMABLE, Card
from voicemaster.rules.moves import DENUNCIATIONS, Move
from voicemaster.rules.turn import refusal

if TYPE_CHECKING:
    from voicemaster.genevieve.equilibrium import Turn

Odds = dict[Card, float]
Claims = dict[Card, Odds]  # by card, the odds of each claim about it


def turn_game(game: Game) -> "Turn":
    """The turn as a game to solve, from the moment before the call."""
    return turn_at(encode(game))


@lru_cache(maxsize=2048)
def turn_at(row: Row) -> "Turn":
    from voicemaster.genevieve.equilibrium import Turn  # NumPy would slow the start

    return Turn(row)


def call_values(game: Game, odds: Odds, claims: Claims) -> dict[Move, float]:
    """Each legal call's worth to a responder who believes `odds` and `claims`."""
    ends = _outcomes(game)
    values = {
        call: sum(chance * ends[card][ending] for card, chance in odds.items())
        for ending, call in enumerate(DENUNCIATIONS)
    }
    if not refusal(game.state, Move.PASS):
        values[Move.PASS] = sum(chance * ends[card][PASSED] for card, chance in odds.items())
    if not refusal(game.state, Move.CAPTURE):
        spy = odds.get(Card.COUNTER_SPY, 0) * ends[Card.COUNTER_SPY][FOOLED]
        verdicts = (_verdicts(ends, claimed(odds, claims, claim), claim) for claim in CLAIMABLE)
        values[Move.CAPTURE] = spy + sum(max(pair.values()) for pair in verdicts)
    return values


def verdict_values(game: Game, odds: Odds, claims: Claims, claim: Card) -> dict[Move, float]:
    weights = claimed(odds, claims, claim)
    total = sum(weights.values()) or 1
    return {move: one / total for move, one in _verdicts(_outcomes(game), weights, claim).items()}


def claimed(odds: Odds, claims: Claims, claim: Card) -> Odds:
    """For each card, the chance that it was sent and that this is said of it."""
    return {card: odds.get(card, 0) * claims[card].get(claim, 0) for card in CLAIMABLE}


def _outcomes(game: Game) -> dict[Card, list[float]]:
    theirs = turn_game(game).outcomes
    return {card: [1 - chance for chance in endings] for card, endings in theirs.items()}


def _verdicts(ends: dict[Card, list[float]], weights: Odds, claim: Card) -> dict[Move, float]:
    truth = lie = 0.0
    for card, chance in weights.items():
        caught, fooled = chance * ends[card][CAUGHT], chance * ends[card][FOOLED]
        truth += caught if card is claim else fooled
        lie += fooled if card is claim else caught
    return {Move.LIE: lie, Move.TRUTH: truth}
