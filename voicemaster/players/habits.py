"""Simple ways to play: the yardsticks of simulation, and the computer's lower strengths."""

from math import exp

from voicemaster.genevieve import odds
from voicemaster.genevieve.advice import advise, as_called
from voicemaster.genevieve.stakes import call_values, verdict_values
from voicemaster.players.dealer import View
from voicemaster.players.strategy import Mix, Policy, options, wish, without
from voicemaster.rules.cards import CARDS, OBJECTIVES
from voicemaster.rules.moves import CARD_OF, DENOUNCE, DENUNCIATIONS, NAME, Move


def anything(view: View) -> Mix:
    """At random. The three calls are equally likely, so the denunciations share one chance."""
    return {move: 1 if move in DENUNCIATIONS else 4 for move in options(view)}


def any_card(view: View) -> Mix:
    return {move: view.hand.count(CARD_OF[move]) for move in options(view)}


def any_kind(view: View) -> Mix:
    """Every kind in hand equally often, so that counting copies tells the rivals nothing."""
    return dict.fromkeys(options(view), 1)


def hoard(view: View) -> Mix:
    return _best({move: CARD_OF[move] not in OBJECTIVES for move in options(view)})


def by_copies(sign: int) -> Policy:
    """The kind held most of, or with -1 fewest of. On a tie, the one that its side sent least."""

    def policy(view: View) -> Mix:
        sent = [played.card for played in odds.record(view.game.state)]
        rank = {NAME[one]: sign * view.hand.count(one) - sent.count(one) / 1e3 for one in view.hand}
        return _best(rank)

    return policy


def half_honest(view: View) -> Mix:
    """The truth half of the time, and no lie that a count of the hand would give away."""
    assert view.sent is not None
    claims = odds.claims(view.game.state.hands[view.nation])[view.sent]
    return {NAME[card]: chance for card, chance in claims.items()}


def likeliest(view: View) -> Mix:
    return _best({DENOUNCE[card]: one for card, one in odds.counted(view.game.state).items()})


def always(call: Move, otherwise: Policy) -> Policy:
    return lambda view: {call: 1} if call in options(view) else otherwise(view)


def obliging(policy: Policy, times: float = 1e4) -> Policy:
    """What she wishes becomes so many `times` likelier, if the policy allows it at all."""
    return lambda view: {
        move: weight * (times if move is wish(view) else 1) for move, weight in policy(view).items()
    }


def sensible(counting: bool, whim: float = 0.005) -> Policy:
    """The call or verdict with the best odds; without counting, every card seems as likely.

    An option whose chance of winning trails by `whim` is chosen about a third as often.
    """

    def policy(view: View) -> Mix:
        game, state = as_called(view.game), view.game.state
        belief = odds.flattened(odds.counted(state)) if counting else dict.fromkeys(CARDS, 0.25)
        hand = state.hands[state.sender]
        belief, claims = odds.with_mission(game, belief), odds.claims(hand)
        if state.claim:
            values = verdict_values(game, belief, claims, state.claim)
        else:
            values = call_values(game, belief, claims)
        best = max(values.values())
        return {move: exp((value - best) / whim) for move, value in values.items()}

    return policy


def ask_her(view: View) -> Mix:
    return {Move(str(advise(view.game).what)): 1}


def contradict_her(view: View) -> Mix:
    """The best call by the count that is not the one that she advises; the other verdict."""
    return without(Move(str(advise(view.game).what)), sensible(counting=True)(view), view)


def _best(scores: dict[Move, float]) -> Mix:
    best = max(scores.values())
    return {move: 1 for move, score in scores.items() if score == best}
