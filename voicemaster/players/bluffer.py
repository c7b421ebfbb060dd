"""The computer at its strongest: it works out what kind of rival it faces, and plays on that."""

from math import exp

from voicemaster.genevieve import odds
from voicemaster.genevieve.odds import Odds
from voicemaster.genevieve.stakes import call_values, stakes, verdict_values
from voicemaster.players.dealer import View
from voicemaster.players.strategy import Scores, options
from voicemaster.rules.cards import CARDS, CLAIMABLE, FACTION, Card
from voicemaster.rules.moves import CARD_OF, DENOUNCE, NAME, Move
from voicemaster.rules.state import Played, State

SLIP = 0.15  # how often a rival with a habit departs from it
SHARPNESS = 0.02  # how close two calls must be for a thoughtful rival to waver
# Rivals who think, who always pass, who capture when they can, who denounce by the count, and
# who are anybody's guess.
FIRST_IMPRESSION = (0.5, 0.1, 0.1, 0.1, 0.2)


def respond(view: View) -> Scores:
    state = view.game.state
    studied, wary = odds.studied(view.game), odds.flattened(odds.counted(state))
    # Until it has seen them play, it allows for rivals who avoid the obvious card.
    doubt = 0.5 / (1 + len(odds.record(state)))
    belief = {card: (1 - doubt) * studied.get(card, 0) + doubt * wary[card] for card in wary}
    honest = odds.honesty(state)
    if state.claim:
        return verdict_values(state, belief, state.claim, honest)
    return call_values(state, belief, honest)


def send(view: View) -> Scores:
    state = view.game.state
    belief = odds.with_mission(view.game, odds.counted(state))
    calls, at = _expected_calls(state, belief), stakes(state)
    scores = {}
    for move in options(view):
        card = CARD_OF[move]
        stake, fools = at[card], max(_fooling(state, belief, card).values())
        outcomes = {
            Move.PASS: stake.passed,
            Move.CAPTURE: fools * stake.fooled + (1 - fools) * stake.caught,
            DENOUNCE[card]: stake.denounced,
        }
        scores[move] = 1 - sum(p * outcomes.get(call, stake.missed) for call, p in calls.items())
    return scores


def claim(view: View) -> Scores:
    assert view.sent is not None
    state = view.game.state
    # Scaled down to the size of a turn's stakes, so that the claim stays hard to read.
    fooling = _fooling(state, odds.counted(state), view.sent)
    return {move: chance / 10 for move, chance in fooling.items()}


def _fooling(state: State, belief: Odds, card: Card) -> Scores:
    """For each claim about this card, the chance of a wrong verdict."""
    verdicts = [played.verdict for played in odds.record(state) if played.verdict]
    trusting = (verdicts.count(Move.TRUTH) + 1) / (len(verdicts) + 2)
    likeliest = max(belief.get(one, 0) for one in CLAIMABLE) or 1
    chances = {}
    for said in CLAIMABLE:
        believed = 0.3 * trusting + 0.7 * (belief.get(said, 0) / likeliest) ** 2 * 0.9
        chances[NAME[said]] = 1 - believed if said is card else believed
    return chances


def _expected_calls(state: State, belief: Odds) -> Scores:
    values = call_values(state, belief, 0.5)
    best = max(values.values())
    thoughtful = {call: exp((value - best) / SHARPNESS) for call, value in values.items()}
    most = max(belief.values())
    by_count = {DENOUNCE[card]: 1.0 for card, chance in belief.items() if chance > 0.9 * most}
    anything = dict.fromkeys(DENOUNCE.values(), 1.0)
    anything |= {call: 4.0 for call in (Move.PASS, Move.CAPTURE) if call in values}
    passing = {Move.PASS: 1.0} if Move.PASS in values else anything
    capturing = {Move.CAPTURE: 1.0} if Move.CAPTURE in values else thoughtful

    weights = list(FIRST_IMPRESSION)
    for played in odds.record(state):
        weights = [weight * fit for weight, fit in zip(weights, _fits(played), strict=True)]
    calls: Scores = {}
    kinds = (thoughtful, passing, capturing, by_count, anything)
    for weight, kind in zip(weights, kinds, strict=True):
        scale = weight / sum(weights) / sum(kind.values())
        for call, share in kind.items():
            calls[call] = calls.get(call, 0) + scale * share
    return calls


def _fits(played: Played) -> tuple[float, ...]:
    """How likely each kind of rival was to make this call."""
    call, hand = played.call, played.hand
    top = max(hand.known.count(card) for card in CARDS)
    by_count = call in CARD_OF and hand.known.count(CARD_OF[call]) == top
    possible = call not in CARD_OF or hand.may_hold(CARD_OF[call])
    could_capture = played.standings[FACTION[played.responder]].capture or call is Move.CAPTURE
    thoughtful = (0.5 if by_count else 0.25) if possible else 0.01
    return (
        thoughtful,
        1 - SLIP if call is Move.PASS else SLIP / 5,
        (1 - SLIP if call is Move.CAPTURE else SLIP / 5) if could_capture else thoughtful,
        1 - SLIP if by_count else SLIP / 5,
        1 / 12 if call in CARD_OF else 1 / 3,
    )
