"""What has just been said, and what the next words mean in its light."""

from dataclasses import replace
from typing import NamedTuple

from voicemaster.conversation.modes import Asking, Mode
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.language.context import Context
from voicemaster.language.meanings import (
    About,
    Count,
    Fix,
    Meaning,
    Name,
    Pronoun,
    Recognition,
    Reply,
    Steer,
    Topic,
    Who,
)
from voicemaster.rules import repairs
from voicemaster.rules.cards import FACTION, FACTIONS, RIVAL, Faction, Nation
from voicemaster.rules.moves import Move
from voicemaster.table.table import Table

Speaker = tuple[Nation, ...]  # the nations of whoever spoke; none if she cannot tell


class Recent(NamedTuple):
    """All but the advice lasts until the next words that count."""

    advised: Move | None = None  # when asked; it stands until the table moves on
    question: Topic | Count | None = None
    choices: tuple[Meaning, ...] = ()
    renamed: tuple[Name, ...] = ()  # as they were before the names that she has just read back
    offered: Recognition | None = None
    breath: int = 1  # steps of the table that a "no" in the window takes back

    def advice(self, table: Table) -> Move | None:
        wants = table.position.game.wants
        unasked = wants and wants.kind is SchemeKind.ADVICE and Move(str(wants.what))
        return self.advised or unasked or None

    def laid_over(self, context: Context, table: Table, spoken: bool) -> Context:
        if context.under:
            return replace(context, under=self.laid_over(context.under, table, spoken))
        extra: set[Meaning] = {self.offered, Reply.YES} if self.offered else set()
        if self.renamed and not spoken:  # aloud, it is the window that takes a "no"
            extra.add(Reply.NO)
        advised = self.advice(table)
        return replace(
            context,
            extra=context.extra | extra,
            advised=advised if advised and advised in context.answers else None,
            question=self.question,
            choices=self.choices,
        )

    def takes_back_name(self, step: Meaning, mode: Mode) -> bool:
        objects = step in (Reply.NO, Steer.UNDO) and not isinstance(mode, Asking)
        return objects and bool(self.renamed)


def meant(step: Meaning, context: Context, table: Table, speaker: Speaker) -> Meaning:
    """The step with its pronoun, its difference or "your advice" worked out, where it can be."""
    match step:
        case Reply.FOLLOW if advised := (context.under or context).advised:
            return advised
        case Reply.YES if Recognition.ROLL_CALL in context.extra and context.prompt != "confirm":
            return Recognition.ROLL_CALL
        case About(question, who):
            whom = _whom(who, table, speaker)
            return About(question, whom[0]) if len(whom) == 1 else question
        case Fix() | Name() if len(ways := readings(step, table, speaker)) == 1:
            return ways[0]
    return step


def readings(step: Fix | Name, table: Table, speaker: Speaker = ()) -> tuple[Fix | Name, ...]:
    """One for each nation or faction that it may be about."""
    if isinstance(step, Name):
        return tuple(Name(one, step.name) for one in _nations(step.who, table, speaker))
    whom: tuple[Nation | Faction, ...] = _nations(step.who, table, speaker)
    if step.what != "cards":
        whom = tuple(dict.fromkeys(FACTION[Nation(one)] for one in whom))
    state = table.position.game.state
    counted = (repairs.count_of(state, repairs.Repair(one, step.what, 0)) for one in whom)
    return tuple(
        Fix(one, step.what, max(0, step.number + count * step.relative))
        for one, count in zip(whom, counted, strict=True)
    )


def side(table: Table, speaker: Speaker) -> Faction | None:
    """Who "we" are."""
    sides = {FACTION[one] for one in speaker or table.seating.people}
    return sides.pop() if len(sides) == 1 else None


def _whom(who: Who, table: Table, speaker: Speaker) -> tuple[Nation | Faction, ...]:
    if not isinstance(who, Pronoun):
        return (who,)
    nations = _nations(who, table, speaker)
    if who is Pronoun.ME and len(nations) == 1:
        return nations
    return tuple(one for one in FACTIONS if one in map(FACTION.get, nations))


def _nations(who: Who, table: Table, speaker: Speaker) -> tuple[Nation, ...]:
    if isinstance(who, Nation):
        return (who,)
    if who is Pronoun.ME:
        return speaker or table.seating.people
    ours = side(table, speaker)
    faction = (
        who if isinstance(who, Faction) else ours if who is Pronoun.US else ours and RIVAL[ours]
    )
    return tuple(one for one in FACTION if faction in (None, FACTION[one]))
