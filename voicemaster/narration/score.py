"""The score: all of it, or one count."""

from collections.abc import Iterator
from typing import assert_never

from voicemaster.genevieve import memory
from voicemaster.language.meanings import Count, detail
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Party, Scene, factions_of, nations_of
from voicemaster.rules.cards import FACTIONS, OBJECTIVES, RIVAL, Card, Nation
from voicemaster.rules.state import Standing


def score(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """Who is ahead, then every count but the zeros. Hands by their size only."""
    state, mind = scene.game
    yield leader(narrator, scene)
    for faction in FACTIONS:
        now = state.standings[faction]
        yield narrator.pick("score.faction", {"faction": faction, **now._asdict()})
        if won := _won(now):
            yield narrator.line("score.won", faction=faction, cards=won)
        if mind and mind.trust[faction]:
            yield narrator.line("score.trust", faction=faction, trust=mind.trust[faction])
    sizes = {nation.value: hand.size for nation, hand in state.hands.items()}
    size, *uneven = set(sizes.values())
    facts = sizes | {"total": size, "count": len(state.stack)}
    yield narrator.pick("score.hands" if uneven else "score.even_hands", facts)


def leader(narrator: Narrator, scene: Scene) -> Line:
    if scene.state.winner:
        return narrator.line("score.winner", faction=scene.state.winner)
    ahead = memory.leader(scene.state)
    return narrator.pick("score.leader" if ahead else "score.level", {"faction": ahead})


def count(narrator: Narrator, scene: Scene, asked: Count, who: Party = None) -> Iterator[Line]:
    state, mind = scene.game
    match asked:
        case Count.LEAD:
            yield _lead(narrator, scene)
        case Count.REPUTATION | Count.CAPTURE:
            for faction in factions_of(who):
                facts = {"faction": faction, **state.standings[faction]._asdict()}
                yield narrator.pick(f"score.{detail(asked)}", facts)
        case Count.WON:
            for faction in factions_of(who):
                won = _won(state.standings[faction])
                name = "won" if won else "none_won" if who is faction else "nothing_won"
                yield narrator.pick(f"score.{name}", {"faction": faction, "cards": won})
        case Count.TRUST if mind:
            for faction in factions_of(who):
                yield narrator.line("score.trust", faction=faction, trust=mind.trust[faction])
        case Count.TRUST:
            yield narrator.line("topic.no_trust")
        case Count.STACK:
            yield narrator.line("score.stack", count=len(state.stack))
        case Count.HANDS | Count.USSR | Count.UK | Count.CUBA | Count.USA:
            for nation in nations_of(who if who or asked is Count.HANDS else Nation(detail(asked))):
                yield narrator.line("score.hand", nation=nation, count=state.hands[nation].size)
        case _:
            assert_never(asked)


def _lead(narrator: Narrator, scene: Scene) -> Line:
    """Who is ahead and by what, in one sentence."""
    ahead = memory.leader(scene.state)
    if scene.state.winner or not ahead:
        return leader(narrator, scene)
    ours, theirs = scene.state.standings[ahead], scene.state.standings[RIVAL[ahead]]
    if max(ours.weapons, ours.files) > max(theirs.weapons, theirs.files):
        return narrator.line("score.lead_cards", faction=ahead, cards=_won(ours))
    facts = {"faction": ahead, "count": ours.reputation, "total": theirs.reputation}
    return narrator.pick("score.lead_reputation", facts)


def _won(standing: Standing) -> tuple[Card, ...]:
    return tuple(card for card in OBJECTIVES for _ in range(standing.obtained(card)))
