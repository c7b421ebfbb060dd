"""Sets two hearings of one utterance side by side: as it came, and with the room turned down.

Noise hides some sounds from the first, and the second has lost others. So a command counts for
more if both hold it, and for less if either holds a denial.
"""

from typing import NamedTuple

from voicemaster.hearing.evidence import Candidate, Features, candidates, meanings
from voicemaster.hearing.hedging import hedged_share
from voicemaster.hearing.hypotheses import Wording, wordings
from voicemaster.hearing.utterance import Utterance
from voicemaster.language.context import Context
from voicemaster.understanding.phrases import Phrasebook

# What is taken from the other hearing, and its value if that lacks the command.
_SHARED = {"share": 0, "share_whole": 0, "lead": -8, "lead_over_hedge": 8, "left_out": 0}


class Opinion(NamedTuple):
    utterance: Utterance
    wordings: list[Wording]
    candidates: list[Candidate]


def opinion(
    phrases: Phrasebook, utterance: Utterance, context: Context, since: float = 0
) -> Opinion:
    said = wordings(phrases, utterance, context, since)
    found = [*candidates(phrases, utterance, said, context)]
    return _beside(phrases, Opinion(utterance, said, found), None)


def both(phrases: Phrasebook, first: Opinion, context: Context, since: float = 0) -> list[Opinion]:
    """The first opinion and any second, each knowing the other. It decodes the utterance again."""
    if not (again := first.utterance.again and first.utterance.again()):
        return [first]
    second = opinion(phrases, again, context, since)
    return [_beside(phrases, first, second), _beside(phrases, second, first, second=True)]


def _beside(
    phrases: Phrasebook, own: Opinion, other: Opinion | None, second: bool = False
) -> Opinion:
    found = [
        one._replace(features=one.features | _of_other(phrases, one, other) | {"second": second})
        for one in own.candidates
    ]
    if second:  # it rubs out a soft "not" as readily as other people's words
        found = [
            one for one in found if one.features["named"] or one.features["other_hedged"] < 0.5
        ]
    return own._replace(candidates=found)


def _of_other(phrases: Phrasebook, own: Candidate, other: Opinion | None) -> Features:
    names = (*_SHARED, "heard", "rival", "hedged", "longer", "silent")
    values: list[float] = [0] * len(names)
    if other:
        found = {meanings(one.reading)[0]: one.features for one in other.candidates}
        same = found.pop(meanings(own.reading)[0], _SHARED)
        likeliest = other.wordings[0].words if other.wordings else ()
        values = [
            *(same[name] for name in _SHARED),
            True,
            max((one["share"] for one in found.values()), default=0),
            hedged_share(phrases, other.utterance, other.wordings, own.wording),
            max(0, min(3, len(likeliest) - len(own.wording.words))),
            not likeliest,
        ]
    return {f"other_{name}": value for name, value in zip(names, values, strict=True)}
