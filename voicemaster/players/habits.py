"""Simple ways to play: the yardsticks of simulation, and the computer's lower strengths."""

from math import log

from voicemaster.genevieve import odds
from voicemaster.genevieve.advice import advise
from voicemaster.genevieve.stakes import call_values, verdict_values
from voicemaster.players.dealer import View
from voicemaster.players.strategy import Scorer, Scores, Strategy, options
from voicemaster.rules.cards import CARDS, CLAIMABLE, OBJECTIVES
from voicemaster.rules.moves import CARD_OF, DENOUNCE, DENUNCIATIONS, NAME, Move

WHIM = Strategy._field_defaults["whim"]


def _in_proportion(weights: dict[Move, float]) -> Scores:
    """Scores that the default whim turns back into these odds."""
    return {move: WHIM * log(weight) for move, weight in weights.items()}


def anything(view: View) -> Scores:
    """At random. The three calls are equally likely, so the denunciations share one chance."""
    return _in_proportion({move: 1 if move in DENUNCIATIONS else 4 for move in options(view)})


def any_card(view: View) -> Scores:
    return _in_proportion({move: view.hand.count(CARD_OF[move]) for move in options(view)})


def any_kind(view: View) -> Scores:
    """Every kind in hand equally often, so that counting copies tells the rivals nothing."""
    return dict.fromkeys(options(view), 0.0)


def hoard(view: View) -> Scores:
    return {move: float(CARD_OF[move] not in OBJECTIVES) for move in options(view)}


def half_honest(view: View) -> Scores:
    """The truth half of the time, and no lie that a count of the hand would give away."""
    assert view.sent is not None
    hand = view.game.state.hands[view.nation]
    lies = [card for card in CLAIMABLE if card is not view.sent and hand.may_hold(card)]
    return _in_proportion({NAME[view.sent]: 1} | {NAME[card]: 1 / len(lies) for card in lies})


def likeliest(view: View) -> Scores:
    return {DENOUNCE[card]: chance for card, chance in odds.counted(view.game.state).items()}


def always(call: Move, otherwise: Scorer) -> Scorer:
    return lambda view: {call: 0.0} if call in options(view) else otherwise(view)


def sensible(counting: bool) -> Scorer:
    """The call or verdict with the best odds; without counting, every card seems as likely."""

    def score(view: View) -> Scores:
        state = view.game.state
        belief = odds.flattened(odds.counted(state)) if counting else dict.fromkeys(CARDS, 0.25)
        belief = odds.with_mission(view.game, belief)
        if state.claim:
            return verdict_values(state, belief, state.claim, 0.5)
        return call_values(state, belief, 0.5)

    return score


def ask_her(view: View) -> Scores:
    return {Move(str(advise(view.game).what)): 0.0}
