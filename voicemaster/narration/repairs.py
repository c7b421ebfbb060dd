"""What is done to a game from outside its turns: repairs, chairs, and laying the cards again."""

from collections.abc import Iterator

from voicemaster.genevieve.mind import Withdrawn
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.narration.table_events import Reseated
from voicemaster.rules.cards import SEEKER
from voicemaster.rules.events import Repaired, TakenBack

Mending = Repaired | TakenBack | Withdrawn | Reseated


def tell(narrator: Narrator, scene: Scene, event: Mending) -> Iterator[Line]:
    match event:
        case Repaired():
            yield count(narrator, event, event.number)
            if event.what not in ("reputation", "capture"):
                yield narrator.line("mended.stack", count=len(scene.state.stack))
        case TakenBack(sender):
            narrator.slipped()
            yield narrator.line("mended.taken_back", sender=sender)
        case Withdrawn():
            yield narrator.line("mended.withdrawn")
        case Reseated(nation, computer):
            yield narrator.line("mended.computer" if computer else "mended.person", nation=nation)


def count(narrator: Narrator, repair: Repaired, number: int) -> Line:
    facts = {"faction": repair.who, "nation": repair.who, "count": number}
    return narrator.pick(f"mended.{repair.what}", facts)


def redeal(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    state = scene.state
    for (faction, card), nation in SEEKER.items():
        if count := state.standings[faction].obtained(card):
            yield narrator.line("score.beside", nation=nation, cards=(card,) * count)
    for nation, hand in state.hands.items():
        if hand.known:
            yield narrator.line("redeal.hand", nation=nation, cards=hand.known)
    if state.stack or any(hand.unseen for hand in state.hands.values()):
        yield narrator.line("redeal.shuffle")
    for nation, hand in state.hands.items():
        if hand.unseen:
            yield narrator.line("redeal.unseen", nation=nation, count=hand.unseen)
    yield narrator.line("redeal.stack", count=len(state.stack))
