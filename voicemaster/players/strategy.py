"""A strategy scores its options; a stance says how much Geneviève's wishes count."""

from collections.abc import Callable
from math import exp
from random import Random
from typing import Literal, NamedTuple

from voicemaster.genevieve.mind import SchemeKind
from voicemaster.players.dealer import View
from voicemaster.rules.cards import CARDS, CLAIMABLE, OBJECTIVES
from voicemaster.rules.moves import DENUNCIATIONS, NAME, VERDICTS, Move, Prompt
from voicemaster.rules.turn import refusal

Scores = dict[Move, float]
Scorer = Callable[[View], Scores]
Stance = Literal["own", "cooperate", "defy"]

FAVOUR = 0.05  # what following her is worth, as a chance of winning


class Strategy(NamedTuple):
    """Scores are rough chances of winning. An option left out is chosen only if it must be."""

    send: Scorer
    call: Scorer
    claim: Scorer
    verdict: Scorer
    whim: float = 0.005  # how far behind an option may be and still get its turn


def options(view: View) -> list[Move]:
    if view.prompt in (Prompt.CALL, Prompt.DENOUNCE):
        calls = (Move.PASS, Move.CAPTURE, *DENUNCIATIONS)
        return [call for call in calls if not refusal(view.game.state, call)]
    if view.prompt is Prompt.VERDICT:
        return list(VERDICTS)
    cards = CLAIMABLE if view.prompt is Prompt.CLAIM else CARDS
    return [NAME[card] for card in cards if view.prompt is Prompt.CLAIM or card in view.hand]


def choose(strategy: Strategy, stance: Stance, view: View, rng: Random) -> Move:
    if view.prompt is Prompt.ORDER:
        return Move.REFUSE if stance == "defy" else obey(view)
    scorer = {
        Prompt.SEND: strategy.send,
        Prompt.CALL: strategy.call,
        Prompt.DENOUNCE: strategy.call,  # it took the chair in mid-call, and may call afresh
        Prompt.CLAIM: strategy.claim,
        Prompt.VERDICT: strategy.verdict,
    }[view.prompt]
    wish = _wish(view)
    if wish and stance == "cooperate":
        return wish
    scores = scorer(view)
    if wish and stance == "defy":
        others = [move for move in options(view) if move is not wish] or [wish]
        scores = {move: scores.get(move, -1) for move in others}
    elif wish and wish in scores:
        scores[wish] += FAVOUR
    best = max(scores.values())
    weights = [exp((score - best) / strategy.whim) for score in scores.values()]
    return rng.choices(list(scores), weights)[0]


def obey(view: View) -> Move:
    """Carry out an order, giving up a utility card before an objective one."""
    order = view.game.order
    if order and order.kind is SchemeKind.RETURN:
        return NAME[
            max(view.hand, key=lambda card: (card not in OBJECTIVES, view.hand.count(card)))
        ]
    return Move.DONE


def _wish(view: View) -> Move | None:
    wants = view.game.wants
    if wants and wants.kind is SchemeKind.MISSION and view.prompt is Prompt.SEND:
        return Move(f"card:{wants.what}")
    if wants and wants.kind is SchemeKind.ADVICE and view.prompt is Prompt.CALL:
        return Move(str(wants.what))
    return None
