"""Events become lines: the outcome, who hands which card to whom, and every point."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise, takewhile

from voicemaster.genevieve.mind import Heeded, Schemed
from voicemaster.narration import advice, meddling, mending, remarks, resettling, story, undoing
from voicemaster.narration.happenings import Undone
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules import events as on
from voicemaster.rules.cards import FACTION
from voicemaster.rules.events import Dealt, Event, Place, Sent
from voicemaster.rules.moves import CARD_OF, Move
from voicemaster.rules.state import Played

_SETTLING = (on.Revealed, on.Handed, on.Obtained, on.Drew, Dealt, on.NothingToDraw, on.Scored)


def narrate(narrator: Narrator, scene: Scene, events: Sequence[Event]) -> list[Line]:
    """`scene` is the game after the events. The question that follows is not included."""

    def told(some: Sequence[Event]) -> list[Line]:
        return list(chain.from_iterable(_tell(narrator, scene, event) for event in some))

    # When the computer plays, one answer may bring several turns.
    reveals = [at for at, event in enumerate(events) if isinstance(event, on.Revealed)]
    lines: list[Line] = []
    for start, end in pairwise([0, *reveals, len(events)]):
        turn = events[start:end]
        if turn and isinstance(turn[0], on.Revealed):
            settled = list(takewhile(_settles, turn))
            played, turn = turn[0].played, turn[len(settled) :]
            busy = any(isinstance(event, Schemed | Heeded) for event in turn)
            lines += told(settled) + remarks.aside(narrator, scene, played, busy)
        lines += told(turn)
    for won in (event for event in events if isinstance(event, on.Won)):
        lines.append(story.victory(narrator, won, any(one.id == "owned.fatal" for one in lines)))
        if len(events) > 1:  # alone, it is a result recalled
            lines += story.debrief(narrator, scene)
    return lines


def _settles(event: Event) -> bool:
    next_turn = isinstance(event, on.Drew) and event.why == "empty_hand"
    return isinstance(event, _SETTLING) and not next_turn


def _tell(narrator: Narrator, scene: Scene, event: Event) -> Iterator[Line]:
    say, state = narrator.line, scene.state
    match event:
        case on.Called(responder, call) if call in CARD_OF:
            yield say("read_back.denounce", responder=responder, card=CARD_OF[call])
        case on.Called(responder, move) | on.Judged(responder, move) if move is not Move.DENOUNCE:
            yield say(f"read_back.{move}", responder=responder)
        case on.Claimed(sender, card):
            yield advice.claim(narrator, scene, sender, card)
        case Sent(nation, card) if scene.may_see(nation):
            yield replace(say("read_back.send", sender=nation, card=card), audience=FACTION[nation])
        case Sent(nation):
            yield say("dealt.sent", sender=nation)
        case on.Revealed(played):
            yield from _outcome(narrator, scene, played)
        case on.Handed():
            yield _handoff(narrator, scene, event)
        case on.Drew(nation, why) if not scene.dealt and why != "request":
            yield say(f"handoff.{why}", nation=nation)
        case Dealt(nation, card) if scene.may_see(nation):
            line = say("dealt.draw_seen", nation=nation, card=card)
            yield replace(line, audience=FACTION[nation])
        case Dealt(nation):
            yield say("dealt.draw", nation=nation)
        case on.NothingToDraw(nation):
            yield say("handoff.no_draw", nation=nation)
        case on.Obtained(faction, card, total) if total < state.rules.target(card):
            brink = total + 1 == state.rules.target(card) and not state.winner
            if brink or total > 1:  # of a first card, the handoff has said all there is to say
                line_id = "points.brink" if brink else "points.obtained"
                yield say(line_id, faction=faction, cards=(card,) * total)
        case on.Scored():
            yield from _points(narrator, event)
        case on.Skipped(sender):
            yield say("handoff.skipped", sender=sender)
        case on.UltimatumNears(turns):
            yield say("end.ultimatum_nears", count=turns)
        case on.UltimatumBegan():
            yield say("end.ultimatum")
        case on.Resettled():
            yield from resettling.tell(narrator, scene, event)
        case Undone():
            yield from undoing.tell(narrator, scene, event)
        case _ if isinstance(event, mending.Mending):
            yield from mending.tell(narrator, scene, event)
        case _:
            yield from meddling.tell(narrator, scene, event)


def _outcome(narrator: Narrator, scene: Scene, played: Played) -> Iterator[Line]:
    name, facts = remarks.outcome(played), remarks.facts_of(played)
    if name == "counter_spy":
        yield narrator.pick("dealt.counter_spy" if scene.dealt else "outcome.counter_spy", facts)
        return
    if scene.dealt:
        yield narrator.pick("dealt.reveal", facts)
    # She mocks nobody for having listened to her.
    mood = 0 if remarks.blunder(narrator, played) else scene.trust(played.responder)
    yield narrator.line(f"outcome.{name}", mood)


def _handoff(narrator: Narrator, scene: Scene, handed: on.Handed) -> Line:
    facts = {"card": handed.card} | ({"taker": handed.taker} if handed.taker else {})
    if scene.dealt:
        return narrator.line(f"dealt.{handed.place}", 0, **facts)
    if handed.place is Place.STATUETTE and handed.taker is handed.giver:
        return narrator.line("handoff.own_statuette", giver=handed.giver, card=handed.card)
    return narrator.line(f"handoff.{handed.place}", 0, giver=handed.giver, **facts)


def _points(narrator: Narrator, scored: on.Scored) -> Iterator[Line]:
    faction, total = scored.faction, scored.total
    if scored.score == "capture":
        line_id = "points.capture_gain" if scored.change > 0 else "points.captures"
        yield narrator.line(line_id, faction=faction, total=total)
    elif scored.change > 0:
        yield narrator.line("points.gain", faction=faction, total=total)
    elif scored.change < 0 and total <= 1:
        yield narrator.line("points.last" if total else "points.none", faction=faction)
    elif scored.change < 0:
        yield narrator.line("points.loss", faction=faction, total=total)
    elif not (narrator.brief or narrator.has_said("points.full")):
        yield narrator.line("points.full", faction=faction, total=total)
