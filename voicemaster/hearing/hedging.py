"""Looks through all the guesses for a "don't", an "if" or a "should we" around a command.

They are said softly, so the likeliest guess has often lost them while others have not.
"""

import math
from functools import lru_cache

from voicemaster.hearing.hypotheses import COMMA, HEDGES, OTHER_VOICE_DB, Wording, loudness
from voicemaster.hearing.utterance import Utterance
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.words import split

AUDIBLE_DB = 8.0  # over the noise, in which the decoder finds such small words everywhere


def hedged_share(
    phrases: Phrasebook, utterance: Utterance, wordings: list[Wording], command: Wording
) -> float:
    """Of the guesses, by their likelihood. The command may be from another hearing."""
    start, end = command.words[0].start, command.words[-1].end
    audible = max(utterance.voice(start, end) - OTHER_VOICE_DB, utterance.noise + AUDIBLE_DB)
    own = _hedges(phrases, " ".join(word.text for word in command.words))
    hedged = total = 0.0
    for guess in wordings:
        if not guess.left_out:
            near = (one for one in guess.words if one.end > start - 2 * COMMA and one.start < end)
            text = " ".join(one.text for one in near if loudness(utterance, one) > audible)
            total += math.exp(guess.score / 2)
            hedged += math.exp(guess.score / 2) * bool(_hedges(phrases, text) - own)
    return hedged / total if total else 0


@lru_cache(maxsize=256)
def _hedges(phrases: Phrasebook, text: str) -> frozenset[str]:
    """The kinds that it holds. "Is" or "what" asks only at the beginning."""
    lists, words = phrases.words, split(text)
    return frozenset(
        name
        for name in HEDGES
        if (lists[name].opening if name == "question_openers" else lists[name].within)(words)
    )
