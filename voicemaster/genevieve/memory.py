"""What she notices in the game so far: remarks after a turn, and the debrief."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from voicemaster.genevieve.mind import Mind
from voicemaster.rules.cards import FACTION, FACTIONS, OBJECTIVES, RIVAL, Card, Faction, Nation
from voicemaster.rules.moves import DENUNCIATIONS, Move
from voicemaster.rules.state import Fate, Played, Standing, State, Victory

STREAK = 3


class Remark(NamedTuple):
    id: str
    faction: Faction
    number: int = 0


class Honour(NamedTuple):
    id: str
    nations: tuple[Nation, ...]  # one for each person who shares it
    successes: int


def remarks(state: State) -> Iterator[Remark]:
    """All that is worth saying about the turn just played, the best first."""
    past, last = state.past, state.past[-1]
    side, claims = FACTION[last.sender], [played for played in past if played.claim]
    own_claims = [played for played in claims if played.sender is last.sender]
    if last.lied:
        for name, among in (("serial_liar", own_claims), ("bluffs", claims)):
            if (run := _run(among, lambda played: played.lied)) >= STREAK:
                yield Remark(name, side, run)
    if gainer := _gainer(last):
        leads = _leads(state, gainer)
        behind = list(takewhile(lambda lead: lead <= 0, reversed(leads[:-1])))
        if leads[-1] > 0 and min(behind, default=0) <= -2:
            yield Remark("comeback", gainer)
    if last.lied and (lies := sum(played.lied for played in own_claims)) > 1:
        yield Remark("liar", side, lies)
    if last.card in OBJECTIVES and last.fate is not Fate.UNDER_STACK:
        taker, rules = last.won_by, state.rules
        if last.standings[taker].obtained(last.card) + 2 == rules.target(last.card):
            rival = last.standings[RIVAL[taker]]
            both = any(rival.obtained(card) + 1 == rules.target(card) for card in OBJECTIVES)
            yield Remark("showdown" if both else "brink", taker)
    scorer = _scorer(last)
    streak = _run(past, lambda played: _scorer(played) is scorer)
    if streak in (STREAK, STREAK + 2):
        yield Remark("streak" if scorer else "calm", scorer or side, streak)
    sent = [played for played in past if played.sender is last.sender]
    if _run(sent, lambda played: played.card is last.card) == STREAK:
        yield Remark("habit", side, STREAK)


def leader(state: State) -> Faction | None:
    """By reputation, and by the cards won of the kind nearest to victory."""
    return next((faction for faction in FACTIONS if _leads(state, faction)[-1] > 0), None)


def snubs(mind: Mind, faction: Faction) -> int:
    return sum(heed.faction is faction and not heed.followed for heed in mind.heeds)


def best_bluff(state: State) -> Played | None:
    """A lie that was believed."""
    return _best_trick(played for played in state.past if played.lied)


def best_truth(state: State) -> Played | None:
    """A truth that was doubted."""
    return _best_trick(played for played in state.past if played.claim and not played.lied)


def turning_point(state: State) -> Played | None:
    """The turn that put the winner ahead for good. A concession may come without one."""
    assert state.winner is not None
    leads = _leads(state, state.winner)
    level = max((at for at, lead in enumerate(leads[:-1]) if lead <= 0), default=0)
    if leads[-1] <= 0 and state.victory is Victory.CONCESSION:
        return None
    return next((one for one in state.past[level:] if _gainer(one) is state.winner), None)


def honours(state: State, person: Mapping[Nation, Nation]) -> Iterator[Honour]:
    """`person` gives the same nation for all that one person plays. Fewer failures break a tie."""
    judged = _judged(state.past)
    lies = [played for played in judged if played.lied]
    denounced = [played for played in state.past if played.call in DENUNCIATIONS]
    tries = {
        "liar": [(one.sender, one.fate is Fate.THROUGH) for one in lies],
        "interrogator": [(one.responder, one.fate is Fate.INTERCEPTED) for one in judged],
        "informer": [(one.responder, one.fate is Fate.INTERCEPTED) for one in denounced],
    }
    for name, attempts in tries.items():
        tally = Counter((person[nation], worked) for nation, worked in attempts)
        merit = {one: (tally[one, True], -tally[one, False]) for one in person.values()}
        best = max(merit.values())
        if best[0]:
            yield Honour(name, tuple(one for one in merit if merit[one] == best), best[0])


def favourite(mind: Mind) -> Faction | None:
    regard = {
        faction: sum(1 if heed.followed else -1 for heed in mind.heeds if heed.faction is faction)
        for faction in FACTIONS
    }
    best = max(FACTIONS, key=regard.__getitem__)
    return best if regard[best] > regard[RIVAL[best]] else None


def _judged(turns: Iterable[Played]) -> list[Played]:
    """Those that a verdict settled. A Counter Spy gets through whatever was said of it."""
    return [played for played in turns if played.verdict and played.card is not Card.COUNTER_SPY]


def _best_trick(turns: Iterable[Played]) -> Played | None:
    """The latest that fooled the responder; an objective card counts most."""
    fooled = [played for played in _judged(turns) if played.fate is Fate.THROUGH]
    return max(fooled, key=lambda one: (one.card in OBJECTIVES, one.turn), default=None)


def _run(turns: Sequence[Played], holds: Callable[[Played], bool]) -> int:
    """For how many of the latest turns in a row it holds."""
    return len(list(takewhile(holds, reversed(turns))))


def _gainer(played: Played) -> Faction | None:
    """Who won a card in that turn, or cost the other side reputation."""
    return played.won_by if played.call in DENUNCIATIONS or played.card in OBJECTIVES else None


def _scorer(played: Played) -> Faction | None:
    """Who got the better of a contested turn. A pass suits both sides."""
    return None if played.call is Move.PASS else played.won_by


def _leads(state: State, faction: Faction) -> list[int]:
    """The faction's lead before each turn, and now."""

    def points(standing: Standing) -> int:
        return standing.reputation + max(standing.weapons, standing.files)

    scores = [*(played.standings for played in state.past), state.standings]
    return [points(score[faction]) - points(score[RIVAL[faction]]) for score in scores]
