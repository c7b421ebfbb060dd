"""Settles the last turn again, when the table says that its card was another one."""

from collections.abc import Sequence

from voicemaster.rules import counting, repairs, turn
from voicemaster.rules.cards import Card
from voicemaster.rules.events import Drew, Event, Handed, Repaired, Resettled, Scored, Won
from voicemaster.rules.moves import NAME
from voicemaster.rules.repairs import Repair
from voicemaster.rules.state import State


def apply(
    unshown: State, now: State, card: Card, since: Sequence[Event], shuffled: bool
) -> tuple[State, list[Event]]:
    """`unshown` is the state just before that card was shown. What happened `since` stands.

    The events are only what the table has yet to do. Where the card was taken for a Counter Spy,
    the turn reopens at its claim or its verdict.
    """
    played = now.past[-1]
    old = _moved(turn.apply(unshown, NAME[played.card])[1])
    state, new = unshown, list[Event]()
    if turn.shown_by(unshown, NAME[card]):
        state, new = turn.apply(unshown, NAME[card])
    moved = _moved(new)
    if shuffled or old[1:] != moved[1:]:
        state = counting.forget_stack(state)
    for event in since:
        state = _again(state, event)
    stays = bool(moved) and _whereto(old[0]) == _whereto(moved[0])
    wrong = tuple(one for one in old[stays:] if one not in moved)
    due = [one for one in moved[stays:] if one not in old]
    won = [one for one in new if isinstance(one, Won) and one.faction is not now.winner]
    return state, [Resettled(played, card, wrong, now.standings, now.winner), *due, *won]


def _moved(events: Sequence[Event]) -> list[Handed | Drew]:
    """The handoff, then any draws."""
    return [one for one in events if isinstance(one, Handed | Drew)]


def _whereto(handed: Handed | Drew) -> object:
    return isinstance(handed, Handed) and (handed.place, handed.taker)


def _again(state: State, event: Event) -> State:
    match event:
        case Drew(nation, "request" | "reward" as why):
            return counting.draw(state, nation, why, [])
        case Handed(card, giver) if state.hands[giver].size:
            state = counting.put_under_stack(state, giver, card, [])
        case Scored(faction, score, change) if not state.winner:
            least = score == "reputation"  # she never takes a last point
            if getattr(state.standings[faction], score) + change >= least:
                return counting.score(state, faction, score, change, [])
        case Repaired(who, what, _, number):
            if not repairs.refusal(state, repair := Repair(who, what, number)):
                return repairs.apply(state, repair)[0]
    return state if state.winner else turn.ready_sender(state, [])
