"""Her missions, requests, rewards and punishments, and her trust, in words."""

from collections.abc import Iterator

from voicemaster.genevieve import memory
from voicemaster.genevieve.mind import Defied, Exposed, Heeded, Scheme, Schemed, SchemeKind
from voicemaster.narration import advice
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.cards import FACTION, NATIONS, Nation
from voicemaster.rules.events import Event


def tell(narrator: Narrator, scene: Scene, event: Event) -> Iterator[Line]:
    say = narrator.line
    match event:
        case Schemed(Scheme(SchemeKind.ADVICE | SchemeKind.MISSION) as scheme):
            yield from _wish(narrator, scene, scheme)
        case Schemed(Scheme(SchemeKind.DRAW | SchemeKind.RETURN as kind, nation)):
            if nation in scene.seating.computer:  # people are asked by the prompt
                yield narrator.of_computer(f"computer.{kind}", {"nation": nation})
        case Schemed(Scheme(SchemeKind.REWARD | SchemeKind.PUNISH as kind, nation, what)) if nation:
            yield say(f"genevieve.{kind}", faction=FACTION[nation])
            if scene.dealt and kind is SchemeKind.PUNISH and what == "card":
                yield say("dealt.forfeit", nation=nation)
        case Heeded(heed, trust) if scene.game.mind and not scene.state.winner:
            snubs = memory.snubs(scene.game.mind, heed.faction)
            name = "followed" if heed.followed else "ignored"
            if not heed.followed and snubs > 2 and not narrator.brief:
                name = "ignored_again"
            facts = {"faction": heed.faction, "trust": trust, "count": snubs}
            yield narrator.pick(f"genevieve.{name}", facts)
        case Defied(faction):
            yield say("genevieve.defied", faction=faction)
        case Exposed(nation, cards):
            yield say("genevieve.exposed", nation=nation, cards=cards)


def standing(narrator: Narrator, scene: Scene) -> list[Line]:
    """The advice or the mission that stands, if any."""
    wants = scene.game.wants
    stands = wants and wants.kind in (SchemeKind.ADVICE, SchemeKind.MISSION)
    return list(_wish(narrator, scene, wants)) if wants and stands else []


def _wish(narrator: Narrator, scene: Scene, scheme: Scheme) -> Iterator[Line]:
    """Her advice, or a mission. She notes it, so as to answer for it."""
    if scheme.kind is SchemeKind.ADVICE:
        yield from advice.tell(narrator, scene, scheme)
        return
    sender, card = scheme.nation, scheme.what
    assert sender and card
    narrator.urged |= {(_turn_of(scene, sender), card)}
    facts = {"sender": sender, "card": card}
    if sender in scene.seating.computer:
        yield narrator.of_computer("genevieve.mission", facts)
    else:
        yield narrator.pick("genevieve.mission", facts, scene.trust(sender))


def _turn_of(scene: Scene, sender: Nation) -> int:
    """That nation's latest turn to send: the computer may have played on since."""
    return scene.state.turn - (scene.state.turn - 1 - NATIONS.index(sender)) % len(NATIONS)
