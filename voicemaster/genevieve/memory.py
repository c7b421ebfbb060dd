"""What she notices in the game so far: remarks after a turn, and the debrief."""

from itertools import takewhile
from typing import NamedTuple

from voicemaster.genevieve.mind import Mind
from voicemaster.rules.cards import FACTION, FACTIONS, OBJECTIVES, RIVAL, Faction
from voicemaster.rules.moves import Move
from voicemaster.rules.state import Fate, Played, Standing, State

STREAK = 3


class Remark(NamedTuple):
    id: str
    faction: Faction
    number: int = 0


def remark(state: State) -> Remark | None:
    """The one thing most worth saying about the turn just played."""
    past, last = state.past, state.past[-1]
    lies = sum(played.lied and played.sender is last.sender for played in past)
    if last.lied and lies > 1:
        return Remark("liar", FACTION[last.sender], lies)
    for faction in FACTIONS:
        leads = _leads(state, faction)
        behind = list(takewhile(lambda lead: lead <= 0, reversed(leads[:-1])))
        if leads[-1] > 0 and min(behind, default=0) <= -2:
            return Remark("comeback", faction)
    streak = len(list(takewhile(lambda played: _scorer(played) is _scorer(last), reversed(past))))
    if streak in (STREAK, STREAK + 2) and (faction_on_top := _scorer(last)):
        return Remark("streak", faction_on_top, streak)
    return None


def snubs(mind: Mind, faction: Faction) -> int:
    return sum(heed.faction is faction and not heed.followed for heed in mind.heeds)


def best_bluff(state: State) -> Played | None:
    """A lie that was believed, else a truth that was doubted; an objective card counts most."""
    bluffs = [played for played in state.past if played.verdict and played.fate is Fate.THROUGH]
    bluffs = [played for played in bluffs if played.lied == (played.verdict is Move.TRUTH)]
    return max(bluffs, key=lambda one: (one.lied, one.card in OBJECTIVES, one.turn), default=None)


def turning_point(state: State) -> Played:
    """The turn in which the winner went ahead for good."""
    assert state.winner is not None
    leads = _leads(state, state.winner)[:-1]
    return state.past[max(at for at, lead in enumerate(leads) if lead <= 0 or at == 0)]


def favourite(mind: Mind) -> Faction | None:
    regard = {
        faction: sum(1 if heed.followed else -1 for heed in mind.heeds if heed.faction is faction)
        for faction in FACTIONS
    }
    best = max(FACTIONS, key=regard.__getitem__)
    return best if regard[best] > regard[RIVAL[best]] else None


def _scorer(played: Played) -> Faction | None:
    """Who got the better of a contested turn. A pass suits both sides."""
    return None if played.call is Move.PASS else played.won_by


def _leads(state: State, faction: Faction) -> list[int]:
    """The faction's lead before each turn, and now."""

    def points(standing: Standing) -> int:
        return standing.reputation + max(standing.weapons, standing.files)

    scores = [*(played.standings for played in state.past), state.standings]
    return [points(score[faction]) - points(score[RIVAL[faction]]) for score in scores]
