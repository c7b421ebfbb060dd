"""Every strategy by name. The first three are the computer's strengths."""

from voicemaster.players import bluffer
from voicemaster.players.habits import (
    always,
    any_card,
    any_kind,
    anything,
    ask_her,
    half_honest,
    hoard,
    likeliest,
    sensible,
)
from voicemaster.players.strategy import Strategy
from voicemaster.rules.moves import Move

_counting, _guessing = sensible(counting=True), sensible(counting=False)

STRATEGIES = {
    "easy": Strategy(any_card, _guessing, half_honest, _guessing, whim=0.06),
    "medium": Strategy(any_kind, _counting, half_honest, _counting, whim=0.03),
    "hard": Strategy(bluffer.send, bluffer.respond, bluffer.claim, bluffer.respond, whim=0.015),
    "random": Strategy(any_card, anything, anything, anything),
    "passer": Strategy(any_card, always(Move.PASS, likeliest), half_honest, _counting),
    "capturer": Strategy(any_card, always(Move.CAPTURE, likeliest), half_honest, _counting),
    "denouncer": Strategy(any_card, likeliest, half_honest, _counting),
    "hoarder": Strategy(hoard, always(Move.PASS, likeliest), half_honest, _counting),
    "sensible": Strategy(any_kind, _guessing, half_honest, _guessing),
    "counter": Strategy(any_kind, _counting, half_honest, _counting),
    "advised": Strategy(any_card, ask_her, anything, ask_her),
}
