"""Every strategy by name. The first three are the computer's strengths."""

from voicemaster.players import hard
from voicemaster.players.habits import (
    always,
    any_card,
    any_kind,
    anything,
    ask_her,
    by_copies,
    contradict_her,
    half_honest,
    hoard,
    likeliest,
    obliging,
    sensible,
)
from voicemaster.players.strategy import Policy, Strategy
from voicemaster.rules.moves import Move

_counting, _guessing = sensible(counting=True), sensible(counting=False)
_any_card, _any_kind = obliging(any_card), obliging(any_kind)


def _plain(send: Policy, respond: Policy) -> Strategy:
    return Strategy(send, respond, half_honest, respond)


STRATEGIES = {
    "easy": _plain(obliging(any_card, 2), sensible(counting=False, whim=0.15)),
    "medium": _plain(obliging(any_kind, 5), sensible(counting=True, whim=0.06)),
    "hard": Strategy(hard.send, hard.call, hard.claim, hard.verdict, hard.order),
    "random": Strategy(_any_card, obliging(anything), anything, anything),
    "passer": Strategy(_any_card, always(Move.PASS, likeliest), half_honest, _counting),
    "capturer": Strategy(_any_card, always(Move.CAPTURE, likeliest), half_honest, _counting),
    "denouncer": Strategy(_any_card, likeliest, half_honest, _counting),
    "hoarder": Strategy(obliging(hoard), always(Move.PASS, likeliest), half_honest, _counting),
    "sensible": _plain(_any_kind, _guessing),
    "counter": _plain(_any_kind, _counting),
    "advised": Strategy(_any_card, ask_her, anything, ask_her),
    "rarest": _plain(by_copies(-1), ask_her),
    "commonest": _plain(by_copies(+1), ask_her),
    "contrary": _plain(any_kind, contradict_her),
}
