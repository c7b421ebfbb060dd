"""The question that she asks at each prompt."""

from dataclasses import replace

from voicemaster.dialogue.line import Line
from voicemaster.dialogue.scene import Scene
from voicemaster.dialogue.script import Script
from voicemaster.genevieve.mind import Kind, Scheme
from voicemaster.rules.cards import FACTION
from voicemaster.rules.moves import Prompt


def ask(script: Script, scene: Scene, card_down: bool = False) -> Line:
    """With `card_down`, the sender is not asked for a card again."""
    say, state, order = script.line, scene.state, scene.game.order
    sender, responder = state.sender, state.responder
    match scene.prompt:
        case Prompt.SEND:
            line = say("prompt.send", sender=sender, cards=scene.hands[sender])
            return replace(line, audience=FACTION[sender])
        case Prompt.ORDER if order:
            return _order(script, scene, order)
        case Prompt.CALL if state.ultimatum:
            return say("prompt.ultimatum", sender=sender, responder=responder)
        case Prompt.CALL if scene.computer:
            return say("prompt.call_dealt", responder=responder)
        case Prompt.CALL if card_down:
            return say("prompt.call_again", responder=responder)
        case Prompt.CALL:
            return say("prompt.call", scene.trust(responder), sender=sender, responder=responder)
        case Prompt.CLAIM:
            return say("prompt.claim_dealt" if scene.computer else "prompt.claim", sender=sender)
        case Prompt.DENOUNCE | Prompt.VERDICT:
            return say(f"prompt.{scene.prompt}", responder=responder)
    return say(f"prompt.{scene.prompt}")


def _order(script: Script, scene: Scene, order: Scheme) -> Line:
    nation, mind = order.nation, scene.game.mind
    assert nation and mind
    if order.kind is Kind.LAY:
        return script.line("prompt.lay", sender=nation, responder=scene.state.responder)
    if order.kind is Kind.RETURN and scene.computer:
        line = script.line("prompt.return_dealt", nation=nation, cards=scene.hands[nation])
        return replace(line, audience=FACTION[nation])
    if order.kind is Kind.RETURN and mind.penalty:
        return script.line("prompt.forfeit", nation=nation)
    line_id = "prompt.draw_dealt" if scene.computer else f"prompt.{order.kind}"
    return script.line(line_id, scene.trust(nation), nation=nation)
