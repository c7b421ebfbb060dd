"""How to put the table back after an undo."""

from collections.abc import Iterator

from voicemaster.dialogue.happenings import Undone
from voicemaster.dialogue.line import Line
from voicemaster.dialogue.scene import Scene
from voicemaster.dialogue.script import Script
from voicemaster.rules.cards import FACTIONS
from voicemaster.rules.events import Drew, Handed, Place, Revealed
from voicemaster.rules.moves import CALLS, VERDICTS


def tell(script: Script, scene: Scene, undone: Undone) -> Iterator[Line]:
    if undone.whole_turn:
        yield script.line("undo.turn", turn=scene.state.turn)
    else:
        yield script.line("undo.move", meaning=undone.move)
    if not scene.computer:
        yield from _cards(script, undone)
    elif any(isinstance(event, Handed | Drew) for event in undone.events):
        yield script.line("undo.dealt")
    if undone.new_card:
        yield script.line("undo.new_card")
    yield from _points(script, scene, undone)
    if not scene.computer and (undone.move in CALLS or undone.move in VERDICTS):
        yield script.line("undo.call" if undone.move in CALLS else "undo.verdict")


def _cards(script: Script, undone: Undone) -> Iterator[Line]:
    shuffled = undone.search_stack
    for event in reversed(undone.events):
        match event:
            case Drew(nation):
                shuffled = True
                yield script.line("undo.draw", nation=nation)
            case Handed(card, giver, Place.STACK):
                line_id = "undo.search_stack" if shuffled else "undo.from_stack"
                yield script.line(line_id, giver=giver, card=card)
            case Handed(card, giver, place, taker):
                yield script.line(f"undo.from_{place}", giver=giver, card=card, taker=taker)
            case Revealed():
                yield script.line("undo.transit")


def _points(script: Script, scene: Scene, undone: Undone) -> Iterator[Line]:
    (state, mind), (old_state, old_mind) = scene.game, undone.was
    for faction in FACTIONS:
        now, was = state.standings[faction], old_state.standings[faction]
        if now.reputation != was.reputation:
            yield script.line("undo.reputation", faction=faction, total=now.reputation)
        if now.capture != was.capture:
            yield script.line("undo.capture", faction=faction, total=now.capture)
        if mind and old_mind and mind.trust[faction] != old_mind.trust[faction]:
            yield script.line("undo.trust", faction=faction, trust=mind.trust[faction])
