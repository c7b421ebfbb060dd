"""The question that she asks at each prompt."""

from dataclasses import replace

from voicemaster.genevieve.mind import Scheme, SchemeKind
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.cards import FACTION
from voicemaster.rules.moves import Move, Prompt
from voicemaster.rules.turn import refusal


def ask(narrator: Narrator, scene: Scene, card_down: bool = False) -> Line:
    """With `card_down`, the sender is not asked for a card again."""
    say, state, order = narrator.line, scene.state, scene.game.order
    sender, responder = state.sender, state.responder
    match scene.prompt:
        case Prompt.SEND if not scene.may_see(sender):
            return say("prompt.send_secret", sender=sender)
        case Prompt.SEND:
            line = say("prompt.send", sender=sender, cards=scene.hands[sender])
            return replace(line, audience=FACTION[sender])
        case Prompt.ORDER if order:
            return _order(narrator, scene, order)
        case Prompt.CALL if state.ultimatum and scene.dealt:
            return say("prompt.ultimatum_dealt", responder=responder)
        case Prompt.CALL if state.ultimatum:
            return say("prompt.ultimatum", sender=sender, responder=responder)
        case Prompt.CALL if scene.dealt and refusal(state, Move.CAPTURE):
            return say("prompt.call_spent", responder=responder)
        case Prompt.CALL if scene.dealt and not card_down:
            return say("prompt.call_dealt", responder=responder)
        case Prompt.CALL if card_down:
            return say("prompt.call_again", responder=responder)
        case Prompt.CALL:
            return say("prompt.call", scene.trust(responder), sender=sender, responder=responder)
        case Prompt.CLAIM:
            return say("prompt.claim_dealt" if scene.dealt else "prompt.claim", sender=sender)
        case Prompt.DENOUNCE | Prompt.VERDICT:
            return say(f"prompt.{scene.prompt}", responder=responder)
    return say(f"prompt.{scene.prompt}")


def _order(narrator: Narrator, scene: Scene, order: Scheme) -> Line:
    nation, mind = order.nation, scene.game.mind
    assert nation and mind
    if order.kind is SchemeKind.LAY:
        return narrator.line("prompt.lay", sender=nation, responder=scene.state.responder)
    if order.kind is SchemeKind.RETURN and scene.dealt and not scene.may_see(nation):
        return narrator.line(
            "prompt.forfeit_secret" if mind.penalty else "prompt.return_secret", nation=nation
        )
    if order.kind is SchemeKind.RETURN and scene.dealt:
        line = narrator.line("prompt.return_dealt", nation=nation, cards=scene.hands[nation])
        return replace(line, audience=FACTION[nation])
    if order.kind is SchemeKind.RETURN and mind.penalty:
        return narrator.line("prompt.forfeit", nation=nation)
    line_id = "prompt.draw_dealt" if scene.dealt else f"prompt.{order.kind}"
    return narrator.line(line_id, scene.trust(nation), nation=nation)
