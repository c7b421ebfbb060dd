"""The cards that moved last, for whoever looks up late."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from voicemaster.narration.table_events import Undone
from voicemaster.rules.cards import Nation
from voicemaster.rules.events import Drew, Event, Handed, Resettled
from voicemaster.table.table import Table


class Movement(NamedTuple):
    handoff: Handed | None
    drew: tuple[Nation, ...]  # in the last step that moved any card
    just_handed: bool  # by the latest answer
    just_drew: bool
    undone: tuple[Handed | Drew, ...]  # what the latest undo took back, until the next answer


def movement(table: Table, latest: Sequence[Event]) -> Movement:
    handoff, drew = None, list[Nation]()
    for step in table.steps:
        draws: list[Nation] = []
        for event in step.events:
            match event:
                case Handed():
                    handoff, drew, draws = event, [], []
                case Resettled(card=card) if handoff:
                    handoff, drew = replace(handoff, card=card), []
                case Drew(nation=nation):
                    draws.append(nation)
        drew = draws or drew
    taken_back = (event for one in latest if isinstance(one, Undone) for event in one.events)
    return Movement(
        handoff,
        tuple(drew),
        just_handed=any(isinstance(one, Handed | Resettled) for one in latest),
        just_drew=any(isinstance(one, Drew) for one in latest),
        undone=tuple(one for one in taken_back if isinstance(one, Handed | Drew)),
    )
