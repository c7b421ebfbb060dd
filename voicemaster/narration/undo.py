"""How to put the table back after an undo."""

from collections.abc import Iterator

from voicemaster.narration import repairs, resettling
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.narration.table_events import Deed, Undone
from voicemaster.rules.cards import FACTIONS
from voicemaster.rules.events import Drew, Handed, Place, Repaired, Resettled, Revealed
from voicemaster.rules.moves import CALLS, VERDICTS


def tell(narrator: Narrator, scene: Scene, undone: Undone) -> Iterator[Line]:
    narrator.slipped()
    narrator.memory.winner = None
    if undone.whole_turn:
        yield narrator.line("undo.turn", turn=scene.state.turn)
    elif isinstance(undone.move, Deed):
        yield narrator.pick(f"undo.{undone.move}", {"sender": scene.state.sender})
    else:
        yield narrator.line("undo.move", meaning=undone.move)
    if not scene.dealt:
        yield from _cards(narrator, undone)
    elif any(isinstance(event, Handed | Drew) for event in undone.events):
        yield narrator.line("undo.dealt")
    if undone.new_card:
        yield narrator.line("undo.new_card")
    if undone.lay_again:
        yield narrator.line("undo.lay_again", sender=scene.state.sender)
    yield from _points(narrator, scene, undone)
    if not scene.dealt and (undone.move in CALLS or undone.move in VERDICTS):
        yield narrator.line("undo.call" if undone.move in CALLS else "undo.verdict")


def _cards(narrator: Narrator, undone: Undone) -> Iterator[Line]:
    shuffled = undone.search_stack
    for event in reversed(undone.events):
        match event:
            case Drew(nation):
                shuffled = True
                yield narrator.line("undo.draw", nation=nation)
            case Handed(card, giver, Place.STACK):
                line_id = "undo.search_stack" if shuffled else "undo.from_stack"
                yield narrator.line(line_id, giver=giver, card=card)
            case Handed(card, giver, place, taker):
                yield narrator.line(f"undo.from_{place}", giver=giver, card=card, taker=taker)
            case Repaired(what="weapons" | "files" | "cards"):
                yield repairs.count(narrator, event, event.was)
            case Resettled():
                yield from resettling.undone(narrator, event)
            case Revealed():
                yield narrator.line("undo.transit")


def _points(narrator: Narrator, scene: Scene, undone: Undone) -> Iterator[Line]:
    (state, mind), (old_state, old_mind) = scene.game, undone.was
    for faction in FACTIONS:
        now, was = state.standings[faction], old_state.standings[faction]
        if now.reputation != was.reputation:
            yield narrator.line("undo.reputation", faction=faction, total=now.reputation)
        if now.capture != was.capture:
            yield narrator.line("undo.capture", faction=faction, total=now.capture)
        if mind and old_mind and mind.trust[faction] != old_mind.trust[faction]:
            yield narrator.line("undo.trust", faction=faction, trust=mind.trust[faction])
