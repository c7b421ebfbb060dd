"""Her schemes, her reasons and her opinions, in words."""

from collections.abc import Iterator

from voicemaster.genevieve import memory
from voicemaster.genevieve.advice import can_lose
from voicemaster.genevieve.mind import Defied, Exposed, Heeded, Scheme, Schemed, SchemeKind
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.cards import FACTION, NATIONS, NEXT_SEAT, Nation
from voicemaster.rules.events import Event
from voicemaster.rules.moves import VERDICTS, Move


def tell(narrator: Narrator, scene: Scene, event: Event) -> Iterator[Line]:
    say = narrator.line
    match event:
        case Schemed(Scheme(SchemeKind.ADVICE | SchemeKind.MISSION) as scheme):
            yield from wish(narrator, scene, scheme)
        case Schemed(Scheme(SchemeKind.DRAW | SchemeKind.RETURN as kind, nation)):
            if nation in scene.seating.computer:  # people are asked by the prompt
                yield narrator.of_computer(f"computer.{kind}", {"nation": nation})
        case Schemed(Scheme(SchemeKind.REWARD | SchemeKind.PUNISH as kind, nation, what)) if nation:
            yield say(f"genevieve.{kind}", faction=FACTION[nation])
            if scene.dealt and kind is SchemeKind.PUNISH and what == "card":
                yield say("dealt.forfeit", nation=nation)
        case Heeded(heed, trust) if scene.game.mind:
            snubs = memory.snubs(scene.game.mind, heed.faction)
            if not heed.followed and snubs > 1:
                yield say("genevieve.ignored_again", faction=heed.faction, trust=trust, count=snubs)
            else:
                line_id = "genevieve.followed" if heed.followed else "genevieve.ignored"
                yield say(line_id, faction=heed.faction, trust=trust)
        case Defied(faction):
            yield say("genevieve.defied", faction=faction)
        case Exposed(nation, cards):
            yield say("genevieve.exposed", nation=nation, cards=cards)


def wish(narrator: Narrator, scene: Scene, scheme: Scheme) -> Iterator[Line]:
    """A mission, or advice with its reason. She notes it, so as to answer for it."""
    nation, what, reason = scheme.nation, scheme.what, scheme.reason
    assert nation is not None
    assert what is not None
    sender = nation if scheme.kind is SchemeKind.MISSION else NEXT_SEAT[nation]
    narrator.urged |= {(_turn_of(scene, sender), what)}
    to_computer = nation in scene.seating.computer
    facts = {"sender": sender, "responder": nation, "faction": FACTION[sender]}

    def say(line_id: str, **more: object) -> Line:
        if to_computer:
            return narrator.of_computer(line_id, facts | more)
        return narrator.pick(line_id, facts | more, scene.trust(nation))

    if scheme.kind is SchemeKind.MISSION:
        yield say("genevieve.mission", card=what)
        return
    if to_computer:
        # Having just named the sender's card aloud, she must not seem to pass it on.
        yield narrator.line("computer.deaf" if scene.may_see(sender) else "computer.aside")
    yield say(
        "genevieve.verdict" if what in VERDICTS else "genevieve.advice", meaning=what, call=what
    )
    # A game saved by another release may hold a reason that this one has no words for.
    if reason and (line_id := f"reason.{reason.id}") in narrator.bank.specs:
        card, count = reason.card, reason.number
        yield say(line_id, card=card, cards=(card,) * count, count=count, total=reason.total)
    if not to_computer and can_lose(scene.state, Move(what)):
        yield narrator.line("genevieve.gamble")


def _turn_of(scene: Scene, sender: Nation) -> int:
    """That nation's latest turn to send: the computer may have played on since."""
    return scene.state.turn - (scene.state.turn - 1 - NATIONS.index(sender)) % len(NATIONS)
