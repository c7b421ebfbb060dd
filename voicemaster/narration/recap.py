"""What just happened and why, in the past tense, so that nobody hands a card over twice."""

from collections.abc import Iterator

from voicemaster.genevieve.mind import (
    COURTSHIPS,
    Defied,
    Exposed,
    Heeded,
    Scheme,
    Schemed,
    SchemeKind,
)
from voicemaster.narration import remarks, repairs, schemes
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.cards import FACTION
from voicemaster.rules.events import Drew, Event, Handed, Repaired, Revealed, Scored, TakenBack, Won


def latest(narrator: Narrator, scene: Scene) -> list[Line]:
    """All that came of the last answer, or else the last turn; then this turn so far."""
    state = scene.state
    lines = [line for event in scene.last for line in _recalled(narrator, event)]
    if not lines and not state.call and state.past:
        lines += _recalled(narrator, Revealed(state.past[-1]))
    lines += turn_so_far(narrator, scene)
    return lines or [narrator.line("topic.last")]


def turn_so_far(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """What a table that comes back in the middle of a turn must be reminded of."""
    state = scene.state
    yield from schemes.standing(narrator, scene)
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


def why(narrator: Narrator, scene: Scene) -> list[Line]:
    """The rule behind her latest ruling."""
    state, wants = scene.state, scene.game.wants
    for event in reversed(scene.last):
        match event:
            case Schemed(Scheme(SchemeKind.REWARD | SchemeKind.PUNISH as kind, nation)) if nation:
                return [narrator.line(f"why.{kind}", faction=FACTION[nation])]
            case Defied(faction):
                return [narrator.line("why.defied", faction=faction)]
    lines = []
    # Straight after a card, the question is about that card, whatever she has asked since.
    fresh = any(isinstance(event, Revealed) for event in scene.last)
    heeds = [event.heed for event in scene.last if isinstance(event, Heeded)]
    if state.past and (fresh or not (heeds or wants)):
        played = state.past[-1]
        lines.append(narrator.pick(f"why.{remarks.outcome(played)}", remarks.facts_of(played)))
    for heed in () if state.winner else heeds:
        name = "followed" if heed.followed else "ignored"
        lines.append(narrator.line(f"why.{name}", faction=heed.faction))
    if wants and wants.kind in COURTSHIPS:
        lines.append(narrator.line("why.wish"))
    return lines or [narrator.line("topic.why")]


def _recalled(narrator: Narrator, event: Event) -> Iterator[Line]:
    match event:
        case Revealed(played):
            yield narrator.pick(f"last.{remarks.outcome(played)}", remarks.facts_of(played))
        case Handed(card, giver, place, taker):
            yield narrator.pick(f"last.{place}", {"card": card, "giver": giver, "taker": taker})
        case Drew(nation):
            yield narrator.line("last.drew", nation=nation)
        case Scored(faction, score, change, total) if change:
            yield narrator.pick(f"score.{score}", {"faction": faction, score: total})
        case Heeded(heed, trust):
            yield narrator.line("score.trust", faction=heed.faction, trust=trust)
        case Schemed(Scheme(SchemeKind.REWARD | SchemeKind.PUNISH as kind, nation)) if nation:
            yield narrator.line(f"last.{kind}", faction=FACTION[nation])
        case Exposed(nation):
            yield narrator.line("last.exposed", nation=nation)
        case Repaired():
            yield repairs.count(narrator, event, event.number)
        case TakenBack(sender):
            yield narrator.line("last.taken_back", sender=sender)
        case Won(faction):
            yield narrator.line("score.winner", faction=faction)
