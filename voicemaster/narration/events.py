"""Events become lines: the outcome, who hands which card to whom, and every point."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise, takewhile

from voicemaster.genevieve.mind import Heeded, Schemed, SchemeKind
from voicemaster.narration import advice, remarks, repairs, resettling, schemes, story, undo
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.narration.table_events import Undone
from voicemaster.rules import events as on
from voicemaster.rules.cards import FACTION, OBJECTIVES
from voicemaster.rules.events import Dealt, Event, Place, Sent
from voicemaster.rules.moves import CARD_OF, Move, Prompt
from voicemaster.rules.state import Fate, Played

_SETTLING = (on.Revealed, on.Handed, on.Obtained, on.Drew, Dealt, on.NothingToDraw, on.Scored)
_BY_STATUETTE = ("handoff.statuette", "handoff.own_statuette")


def narrate(
    narrator: Narrator, scene: Scene, events: Sequence[Event], asides: bool = True
) -> list[Line]:
    """`scene` is the game after the events. The question that follows is not included."""

    def told(some: Sequence[Event]) -> list[Line]:
        return list(chain.from_iterable(_tell(narrator, scene, event) for event in some))

    # When the computer plays, one answer may bring several turns.
    reveals = [at for at, event in enumerate(events) if isinstance(event, on.Revealed)]
    lines: list[Line] = []
    for start, end in pairwise([0, *reveals, len(events)]):
        turn = events[start:end]
        if asides and turn and isinstance(turn[0], on.Revealed):
            settled = list(takewhile(_settles, turn))
            played, turn = turn[0].played, turn[len(settled) :]
            busy = any(isinstance(event, Schemed | Heeded) for event in turn)
            # With a scheme to come, the handoff is enough for a table that knows the rules.
            hurried = busy and narrator.knows(Prompt.REVEAL) and not scene.dealt
            lines += [
                replace(line, implied=True) if hurried and _is_outcome(line) else line
                for line in told(settled)
            ]
            lines += remarks.aside(narrator, scene, played, busy)
        lines += told(turn)
    for event in events:
        if prompt := _answered(scene, event):
            narrator.answered(prompt)
        if isinstance(event, on.Won):
            sober = any(one.id == "owned.fatal" for one in lines)
            lines += story.ending(narrator, scene, event, sober)
    return lines


def _settles(event: Event) -> bool:
    next_turn = isinstance(event, on.Drew) and event.why == "empty_hand"
    return isinstance(event, _SETTLING) and not next_turn


def _is_outcome(line: Line) -> bool:
    return line.id.startswith("outcome.") and not line.essential


def _answered(scene: Scene, event: Event) -> Prompt | None:
    """The prompt that someone at the table has just shown that they can answer."""
    people = scene.seating.people
    match event:
        case on.Called(nation, call) if nation in people:
            return Prompt.CALL if call is not Move.DENOUNCE else Prompt.DENOUNCE
        case on.Claimed(nation) if nation in people:
            return Prompt.CLAIM
        case on.Judged(nation) if nation in people:
            return Prompt.VERDICT
        case Sent(nation) if nation in people:
            return Prompt.SEND
        case on.Revealed():
            return Prompt.REVEAL
        case Heeded(heed) if heed.faction in scene.seating.sides:
            return Prompt.ORDER if heed.kind is not SchemeKind.MISSION else None
    return None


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
        case on.Drew(nation, "reward") if not scene.dealt:
            yield say("handoff.reward", nation=nation)
        case on.Drew(nation, why) if not scene.dealt and why != "request":
            yield _routine(narrator, f"handoff.{why}", nation=nation)
        case Dealt(nation, card) if scene.may_see(nation):
            line = say("dealt.draw_seen", nation=nation, card=card)
            yield replace(line, audience=FACTION[nation])
        case Dealt(nation):
            yield say("dealt.draw", nation=nation)
        case on.NothingToDraw(nation):
            yield _routine(narrator, "handoff.no_draw", nation=nation)
        case on.Obtained(faction, card, total) if total < state.rules.target(card):
            brink = total + 1 == state.rules.target(card) and not state.winner
            # Of a first card, a handoff says all there is to say.
            if brink or total > 1 or (narrator.brief and not scene.dealt):
                line_id = "points.brink" if brink else "points.obtained"
                yield say(line_id, faction=faction, cards=(card,) * total)
        case on.Scored():
            yield from _points(narrator, scene, event)
        case on.Skipped(sender):
            yield say("handoff.skipped", sender=sender)
        case on.UltimatumNears(turns):
            yield say("end.ultimatum_nears", count=turns)
        case on.UltimatumBegan():
            yield say("end.ultimatum")
        case on.Resettled():
            yield from resettling.tell(narrator, scene, event)
        case Undone():
            yield from undo.tell(narrator, scene, event)
        case _ if isinstance(event, repairs.Mending):
            yield from repairs.tell(narrator, scene, event)
        case _:
            yield from schemes.tell(narrator, scene, event)


def _outcome(narrator: Narrator, scene: Scene, played: Played) -> Iterator[Line]:
    name, facts = remarks.outcome(played), remarks.facts_of(played)
    if name == "counter_spy":
        shown = scene.dealt or played.verdict
        yield narrator.pick("dealt.counter_spy" if shown else "outcome.counter_spy", facts)
        return
    scores = played.card in OBJECTIVES and played.fate is not Fate.UNDER_STACK
    if scene.dealt:
        yield narrator.pick("dealt.reveal", facts)
    elif narrator.brief and not scores:  # nothing else may tell which card she heard
        yield narrator.pick("read_back.card", facts)
    # She mocks nobody for having listened to her.
    mood = 0 if remarks.blunder(narrator, played) else scene.trust(played.responder)
    foregone = name == "passed" and narrator.has_said("outcome.passed")
    implied = narrator.brief or (foregone and narrator.knows(Prompt.CALL))
    yield replace(narrator.line(f"outcome.{name}", mood), implied=implied)


def _handoff(narrator: Narrator, scene: Scene, handed: on.Handed) -> Line:
    facts = {"giver": handed.giver, "card": handed.card, "taker": handed.taker}
    if scene.dealt:
        return narrator.pick(f"dealt.{handed.place}", facts)
    own = handed.place is Place.STATUETTE and handed.taker is handed.giver
    return _routine(
        narrator, "handoff.own_statuette" if own else f"handoff.{handed.place}", **facts
    )


def _routine(narrator: Narrator, line_id: str, **facts: object) -> Line:
    """Experts are told each kind of handoff once."""
    kind = _BY_STATUETTE if line_id in _BY_STATUETTE else (line_id,)
    heard = any(map(narrator.has_said, kind))
    line = narrator.pick(line_id, facts, known=heard and narrator.knows(Prompt.REVEAL))
    return replace(line, implied=heard and narrator.brief)


def _points(narrator: Narrator, scene: Scene, scored: on.Scored) -> Iterator[Line]:
    faction, change, total = scored.faction, scored.change, scored.total
    if scored.score == "capture":
        name = "capture_gain" if change > 0 else "captures"
    elif change:
        name = "gain" if change > 0 else "loss" if total > 1 else "last" if total else "none"
    elif narrator.memory.learning and not (narrator.brief or narrator.has_said("points.full")):
        name = "full"  # nothing has changed, but a learner expects it to
    else:
        return
    if not scene.state.winner or (name == "none" and not narrator.brief):
        yield narrator.pick(f"points.{name}", {"faction": faction, "total": total})
