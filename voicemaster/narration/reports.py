"""The score, the recap of a saved game, and how to lay its cards out again."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from voicemaster.genevieve import memory
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.language.meanings import Count, detail
from voicemaster.narration import meddling
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.cards import FACTIONS, OBJECTIVES, RIVAL, SEEKER, Card, Faction, Nation
from voicemaster.rules.state import Standing


def score(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """Who is ahead, then every count. Hands by their size only, never their contents."""
    state, mind = scene.game
    if state.winner:
        yield narrator.line("score.winner", faction=state.winner)
    else:
        ahead = memory.leader(state)
        yield narrator.pick("score.leader" if ahead else "score.level", {"faction": ahead})
    for faction in FACTIONS:
        now = state.standings[faction]
        yield narrator.line(
            "score.faction", faction=faction, reputation=now.reputation, capture=now.capture
        )
        won = _won(now)
        yield narrator.pick(
            "score.won" if won else "score.none_won", {"faction": faction, "cards": won}
        )
        if mind:
            yield narrator.line("score.trust", faction=faction, trust=mind.trust[faction])
    sizes = {nation.value: hand.size for nation, hand in state.hands.items()}
    yield narrator.line("score.hands", 0, count=len(state.stack), **sizes)
    if not state.winner:
        yield whose_turn(narrator, scene)


def count(narrator: Narrator, scene: Scene, asked: Count) -> Iterator[Line]:
    """One count, for both factions where each has one."""
    state, mind = scene.game
    match asked:
        case Count.REPUTATION | Count.CAPTURE:
            for faction, standing in state.standings.items():
                facts = {"faction": faction, **standing._asdict()}
                yield narrator.pick(f"score.{detail(asked)}", facts)
        case Count.WON | Count.LEAD:
            for faction in FACTIONS:
                won = _won(state.standings[faction])
                line_id = "score.won" if won else "score.nothing_won"
                yield narrator.pick(line_id, {"faction": faction, "cards": won})
        case Count.TRUST if mind:
            for faction in FACTIONS:
                yield narrator.line("score.trust", faction=faction, trust=mind.trust[faction])
        case Count.TRUST:
            yield narrator.line("topic.no_trust")
        case Count.STACK:
            yield narrator.line("score.stack", count=len(state.stack))
        case Count.HANDS:
            for nation, hand in state.hands.items():
                yield narrator.line("score.hand", nation=nation, count=hand.size)
        case Count.USSR | Count.UK | Count.CUBA | Count.USA:
            nation = Nation(detail(asked))
            yield narrator.line("score.hand", nation=nation, count=state.hands[nation].size)
        case _:
            assert_never(asked)


def evening(narrator: Narrator, tally: Mapping[Faction, int]) -> Iterator[Line]:
    """The games that each faction has won since the table sat down."""
    faction = max(FACTIONS, key=lambda one: tally.get(one, 0))
    most, fewest = tally.get(faction, 0), tally.get(RIVAL[faction], 0)
    if most:
        name = "level" if most == fewest else "leader" if fewest else "sweep"
        facts = {"faction": faction, "rival": RIVAL[faction], "count": most, "total": fewest}
        yield narrator.pick("evening.first" if most + fewest == 1 else f"evening.{name}", facts)


def _won(standing: Standing) -> tuple[Card, ...]:
    return tuple(card for card in OBJECTIVES for _ in range(standing.obtained(card)))


def whose_turn(narrator: Narrator, scene: Scene) -> Line:
    state = scene.state
    if state.winner:
        return narrator.line("score.winner", faction=state.winner)
    return narrator.line(
        "score.turn", turn=state.turn, sender=state.sender, responder=state.responder
    )


def turn_so_far(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """What a table that comes back in the middle of a turn must be reminded of."""
    state, wants = scene.state, scene.game.wants
    if wants and wants.kind in (SchemeKind.ADVICE, SchemeKind.MISSION):
        yield from meddling.wish(narrator, scene, wants)
    if state.winner:
        return
    if state.call:
        yield narrator.line(
            "score.call", responder=state.responder, meaning=state.call, call=state.call
        )
    if state.claim:
        yield narrator.line("read_back.claim", sender=state.sender, card=state.claim)
    if state.verdict:
        yield narrator.line(f"read_back.{state.verdict}", responder=state.responder)


def redeal(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    state = scene.state
    for (faction, card), nation in SEEKER.items():
        if count := state.standings[faction].obtained(card):
            yield narrator.line("score.beside", nation=nation, cards=(card,) * count)
    for nation, hand in state.hands.items():
        if hand.known:
            yield narrator.line("redeal.hand", nation=nation, cards=hand.known)
    if state.stack or any(hand.unseen for hand in state.hands.values()):
        yield narrator.line("redeal.shuffle")
    for nation, hand in state.hands.items():
        if hand.unseen:
            yield narrator.line("redeal.unseen", nation=nation, count=hand.unseen)
    yield narrator.line("redeal.stack", count=len(state.stack))
