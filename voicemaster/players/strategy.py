"""A strategy gives odds to its options; a stance says how much Geneviève's wishes count."""

from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

from voicemaster.genevieve.mind import SchemeKind
from voicemaster.players.dealer import View
from voicemaster.rules.cards import CARDS, CLAIMABLE, OBJECTIVES
from voicemaster.rules.moves import DENUNCIATIONS, NAME, VERDICTS, Move, Prompt
from voicemaster.rules.turn import refusal

Mix = dict[Move, float]  # weights, to choose by
Policy = Callable[[View], Mix]
Stance = Literal["own", "cooperate", "defy"]


def obey(view: View) -> Move:
    """Carry out an order, giving up a utility card before an objective one."""
    order = view.game.order
    if order and order.kind is SchemeKind.RETURN:
        return NAME[
            max(view.hand, key=lambda card: (card not in OBJECTIVES, view.hand.count(card)))
        ]
    return Move.DONE


class Strategy(NamedTuple):
    send: Policy
    call: Policy
    claim: Policy
    verdict: Policy
    order: Callable[[View], Move] = obey


def options(view: View) -> list[Move]:
    if view.prompt in (Prompt.CALL, Prompt.DENOUNCE):
        calls = (Move.PASS, Move.CAPTURE, *DENUNCIATIONS)
        return [call for call in calls if not refusal(view.game.state, call)]
    if view.prompt is Prompt.VERDICT:
        return list(VERDICTS)
    cards = CLAIMABLE if view.prompt is Prompt.CLAIM else CARDS
    return [NAME[card] for card in cards if view.prompt is Prompt.CLAIM or card in view.hand]


def choose(strategy: Strategy, stance: Stance, view: View, rng: Random) -> Move:
    weights = mix(strategy, stance, view)
    return rng.choices(list(weights), list(weights.values()))[0]


def mix(strategy: Strategy, stance: Stance, view: View) -> Mix:
    if view.prompt is Prompt.ORDER:
        if stance == "own":
            return {strategy.order(view): 1}
        return {obey(view) if stance == "cooperate" else Move.REFUSE: 1}
    policy = {
        Prompt.SEND: strategy.send,
        Prompt.CALL: strategy.call,
        Prompt.DENOUNCE: strategy.call,  # it took the chair in mid-call, and may call afresh
        Prompt.CLAIM: strategy.claim,
        Prompt.VERDICT: strategy.verdict,
    }[view.prompt]
    wished = wish(view)
    if wished is None or stance == "own":
        return policy(view)
    return {wished: 1} if stance == "cooperate" else without(wished, policy(view), view)


def without(shunned: Move, weights: Mix, view: View) -> Mix:
    """The rest of a mix; failing that, any other option; failing that, the only one."""
    rest = {move: weight for move, weight in weights.items() if weight and move is not shunned}
    return rest or {move: 1 for move in options(view) if move is not shunned} or {shunned: 1}


def wish(view: View) -> Move | None:
    wants = view.game.wants
    if wants and wants.kind is SchemeKind.MISSION and view.prompt is Prompt.SEND:
        return Move(f"card:{wants.what}")
    if wants and wants.kind is SchemeKind.ADVICE and view.prompt is Prompt.CALL:
        return Move(str(wants.what))
    return None
