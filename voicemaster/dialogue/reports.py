"""The score, the recap of a saved game, and how to lay its cards out again."""

from collections.abc import Iterator

from voicemaster.dialogue import meddling
from voicemaster.dialogue.line import Line
from voicemaster.dialogue.scene import Scene
from voicemaster.dialogue.script import Script
from voicemaster.genevieve.mind import Kind
from voicemaster.rules.cards import FACTIONS, OBJECTIVES, SEEKER


def score(script: Script, scene: Scene) -> Iterator[Line]:
    """Hands by their size only, never their contents."""
    state, mind = scene.game
    for faction in FACTIONS:
        now = state.standings[faction]
        yield script.line(
            "score.faction", faction=faction, reputation=now.reputation, capture=now.capture
        )
        won = tuple(card for card in OBJECTIVES for _ in range(now.obtained(card)))
        yield script.pick(
            "score.won" if won else "score.none_won", {"faction": faction, "cards": won}
        )
        if mind:
            yield script.line("score.trust", faction=faction, trust=mind.trust[faction])
    sizes = {nation.value: hand.size for nation, hand in state.hands.items()}
    yield script.line("score.hands", 0, count=len(state.stack), **sizes)
    if not state.winner:
        yield whose_turn(script, scene)


def whose_turn(script: Script, scene: Scene) -> Line:
    state = scene.state
    return script.line(
        "score.turn", turn=state.turn, sender=state.sender, responder=state.responder
    )


def turn_so_far(script: Script, scene: Scene) -> Iterator[Line]:
    """What a table that comes back in the middle of a turn must be reminded of."""
    state, wants = scene.state, scene.game.wants
    if wants and wants.kind in (Kind.ADVICE, Kind.MISSION):
        yield from meddling.wish(script, scene, wants)
    if state.winner:
        return
    if state.call:
        yield script.line("score.call", responder=state.responder, meaning=state.call)
    if state.claim:
        yield script.line("read_back.claim", sender=state.sender, card=state.claim)
    if state.verdict:
        yield script.line(f"read_back.{state.verdict}", responder=state.responder)


def redeal(script: Script, scene: Scene) -> Iterator[Line]:
    state = scene.state
    for (faction, card), nation in SEEKER.items():
        if count := state.standings[faction].obtained(card):
            yield script.line("score.beside", nation=nation, cards=(card,) * count)
    for nation, hand in state.hands.items():
        if hand.known:
            yield script.line("redeal.hand", nation=nation, cards=hand.known)
    yield script.line("redeal.shuffle")
    for nation, hand in state.hands.items():
        if hand.unseen:
            yield script.line("redeal.unseen", nation=nation, count=hand.unseen)
    yield script.line("redeal.stack", count=len(state.stack))
