"""What she is likely to say next, so that her voice can render it ahead."""

from collections.abc import Collection
from itertools import chain, zip_longest

from voicemaster.conversation import speech
from voicemaster.language.meanings import Meaning
from voicemaster.narration.narrator import Narrator
from voicemaster.rules.moves import Move
from voicemaster.table import recorder
from voicemaster.table.table import Table, replay

OPENING = 3  # lines of each reply


def likely_lines(narrator: Narrator, table: Table, answers: Collection[Meaning]) -> list[str]:
    """The first line of her reply to each move, then the second, and so on."""
    position = table.position
    moves = [one for one in position.answers if one in answers and not position.refusal(one)]
    replies = [_reply(narrator, table, move)[:OPENING] for move in moves]
    return list(filter(None, chain.from_iterable(zip_longest(*replies))))


def _reply(narrator: Narrator, table: Table, move: Move) -> list[str]:
    after, events = replay(table, recorder.answer(table, move))
    lines = speech.tell(narrator.rehearsal(), after, events, aloud=True)
    return [line.text for line in lines if not line.implied]
