"""The question that she asks at each prompt."""

from dataclasses import replace

from voicemaster.genevieve.mind import Scheme, SchemeKind
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.cards import FACTION
from voicemaster.rules.moves import Move, Prompt
from voicemaster.rules.turn import refusal

_OPEN_HAND = ("send", "return_dealt")  # these read out the hand of whoever must answer


def ask(narrator: Narrator, scene: Scene) -> Line:
    state, order = scene.state, scene.game.order
    name = _order(scene, order) if order and scene.prompt is Prompt.ORDER else _name(scene)
    nation = order.nation if order and order.nation else state.sender
    facts = {
        "sender": state.sender,
        "responder": state.responder,
        "nation": nation,
        "cards": scene.hands.get(nation),
    }
    mood = scene.trust(nation if order else state.responder)
    line = narrator.pick(f"prompt.{name}", facts, mood, narrator.knows(scene.prompt))
    return replace(line, audience=FACTION[nation]) if name in _OPEN_HAND else line


def goes_without_saying(narrator: Narrator, scene: Scene) -> bool:
    """Whether a table with real cards knows what comes next, from what she has just said."""
    if scene.dealt or not narrator.knows(scene.prompt):
        return False
    wants = scene.game.wants
    advised = scene.prompt is Prompt.CALL and wants is not None and wants.kind is SchemeKind.ADVICE
    tacit = (Prompt.VERDICT, Prompt.REVEAL, *[Prompt.CLAIM] * narrator.brief)
    return advised or scene.prompt in tacit


def _name(scene: Scene) -> str:
    state, wish = scene.state, scene.game.wants and scene.game.wants.kind
    match scene.prompt:
        case Prompt.SEND:
            return "send" if scene.may_see(state.sender) else "send_secret"
        case Prompt.CALL if state.ultimatum:
            return "ultimatum_dealt" if scene.dealt else "ultimatum"
        case Prompt.CALL if scene.dealt and refusal(state, Move.CAPTURE):
            return "call_spent"
        case Prompt.CALL if wish is SchemeKind.ADVICE:
            return "call_again"
        case Prompt.CALL | Prompt.CLAIM if scene.dealt:
            return f"{scene.prompt}_dealt"
        case Prompt.CALL if wish is SchemeKind.MISSION:
            return "call_mission"
    return scene.prompt


def _order(scene: Scene, order: Scheme) -> str:
    assert order.nation and scene.game.mind
    name = "forfeit" if scene.game.mind.penalty else "return"
    if order.kind is not SchemeKind.RETURN:
        return "draw_dealt" if scene.dealt and order.kind is SchemeKind.DRAW else order.kind
    if not scene.dealt:
        return name
    return "return_dealt" if scene.may_see(order.nation) else f"{name}_secret"
