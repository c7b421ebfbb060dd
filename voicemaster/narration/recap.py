"""What just happened, in the past tense, so that nobody hands a card over twice."""

from collections.abc import Iterator

from voicemaster.genevieve.mind import Exposed, Heeded, Scheme, Schemed, SchemeKind
from voicemaster.narration import mending, remarks, reports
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
    lines += reports.turn_so_far(narrator, scene)
    return lines or [narrator.line("topic.last")]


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
            yield mending.count(narrator, event, event.number)
        case TakenBack(sender):
            yield narrator.line("last.taken_back", sender=sender)
        case Won(faction):
            yield narrator.line("score.winner", faction=faction)
