"""A turn that is settled again with another card: only what differs."""

from collections.abc import Iterator

from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.events import Drew, Place, Resettled


def tell(narrator: Narrator, scene: Scene, event: Resettled) -> Iterator[Line]:
    """What must be taken back, and the counts that change. The new handoff follows."""
    state, searched = scene.state, False
    yield narrator.line("resettled.card", card=event.card)
    for wrong in reversed(event.wrong):
        if isinstance(wrong, Drew):
            searched = True
            yield narrator.line("undo.draw", nation=wrong.nation)
        else:
            lost = searched and wrong.place is Place.STACK
            facts = {"giver": wrong.giver, "taker": wrong.taker, "card": event.card}
            yield narrator.pick("undo.search_stack" if lost else f"undo.from_{wrong.place}", facts)
    if not event.wrong:
        yield narrator.line("resettled.stays")
    for faction, standing in state.standings.items():
        for what, count in standing._asdict().items():
            if count != getattr(event.standings[faction], what):
                yield narrator.line(f"mended.{what}", faction=faction, count=count)
    if event.winner and not state.winner:
        yield narrator.line("resettled.reopened")


def undone(narrator: Narrator, event: Resettled) -> Iterator[Line]:
    """The table does again what the correction had it take back."""
    for wrong in event.wrong:
        if isinstance(wrong, Drew):
            yield narrator.line(f"handoff.{wrong.why}", nation=wrong.nation)
        else:
            facts = {"giver": wrong.giver, "taker": wrong.taker, "card": wrong.card}
            own = wrong.place is Place.STATUETTE and wrong.taker is wrong.giver
            yield narrator.pick(f"handoff.{'own_statuette' if own else wrong.place}", facts)
