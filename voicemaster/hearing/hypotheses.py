"""Turns the decoder's guesses into what a player may have said to her, and reads each.

A guess may hold other people's words too, so it is also read without its soft ends, and from
her name on.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from voicemaster.hearing.endpointing import CLEAR_DB
from voicemaster.hearing.name_spotting import calls
from voicemaster.hearing.recogniser import Guess, Word
from voicemaster.hearing.utterance import Utterance
from voicemaster.language.context import Context
from voicemaster.understanding.matching import match
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.readings import Ignored, Reading, Why
from voicemaster.understanding.understand import after_name, understand_speech
from voicemaster.understanding.words import Words, split

COMMA = 0.2  # seconds between two words
SOFT_DB = 4.0  # under the utterance's peak: such a word may be someone else's
OTHER_VOICE_DB = 14.0  # under it: even a "don't" is someone else's
# The decoder's lesser guesses are jumbles, in which the classifier would find anything.
FREE = 8  # guesses in which any sentence counts, and not just a set phrase...
FREE_CUT = 3  # ...and in which part of one does
SILENCE_COST = 4.0
_BEFORE_NAME = 8  # words
HEDGES = ("negations", "question_openers", "question_signs", "hedges", "suppositions")


class Wording(NamedTuple):
    """Some or all of the words of one guess."""

    reading: Reading
    guess: int  # its rank
    score: float  # 0 for the likeliest guess, and the log of how much less likely for the others
    prior: float
    before: tuple[Word, ...]
    words: tuple[Word, ...]
    after: tuple[Word, ...]

    @property
    def left_out(self) -> int:
        return len(self.before) + len(self.after)


def wordings(
    phrases: Phrasebook, utterance: Utterance, context: Context, since: float = 0
) -> list[Wording]:
    """Of the words from that time on. The likeliest guess comes first, and whole first."""
    found: list[Wording] = []
    for rank, (score, guess) in enumerate(_ranked(utterance)):
        words = tuple(word for word in guess.words if word.start >= since)
        for first, last in dict.fromkeys(_cuts(phrases, utterance, words, context)):
            kept = words[first:last]
            stands = _stands_alone(phrases, utterance, split(written(kept)), first)
            free = stands and rank < (FREE if kept == words else FREE_CUT)
            reading = _read(phrases, written(kept), context, free)
            found.append(
                Wording(reading, rank, score, guess.prior, words[:first], kept, words[last:])
            )
    return found


@lru_cache(maxsize=256)
def _read(phrases: Phrasebook, text: str, context: Context, free: bool) -> Reading:
    words = split(text)
    if free or context.under or match(phrases, text, words, context, typed=False):
        return understand_speech(phrases, text, context)
    lists = phrases.words
    hedged = lists["negations"].within(words[:-1]) or lists["question_signs"].within(words)
    addressed = after_name(phrases, words) is not None
    return Ignored(Why.DENIAL if hedged else Why.TALK, text, addressed)


def _ranked(utterance: Utterance) -> list[tuple[float, Guess]]:
    """The decoder is too ready to take a short word in a silent room for no word at all."""
    cost = SILENCE_COST * (utterance.peak - utterance.noise > CLEAR_DB)
    scored = [(one.score - cost * (not one.words), one) for one in utterance.guesses]
    scored.sort(key=lambda one: -one[0])
    return [(score - scored[0][0], guess) for score, guess in scored]


def _stands_alone(phrases: Phrasebook, utterance: Utterance, words: Words, first: int) -> bool:
    """A loud part of a sentence is no sentence, nor is talk that runs on into her name."""
    if after_name(phrases, words) is not None:
        return True
    return not phrases.words["name"].within(words[0 if first else _BEFORE_NAME :])


def written(words: Sequence[Word]) -> str:
    """The words, with a comma for each pause."""
    pauses = [after.start - word.end >= COMMA for word, after in pairwise(words)]
    return " ".join(
        word.text + "," * pause for word, pause in zip(words, [*pauses, False], strict=False)
    )


def loudness(utterance: Utterance, word: Word) -> float:
    """Its first moments are left out, since the word before still rings in them."""
    return utterance.voice(min(word.start + 0.08, word.end - 0.02), word.end)


def _cuts(
    phrases: Phrasebook, utterance: Utterance, words: Sequence[Word], context: Context
) -> Iterator[tuple[int, int]]:
    yield 0, len(words)
    mark = utterance.peak - SOFT_DB
    loud = [at for at, word in enumerate(words) if loudness(utterance, word) >= mark]
    if not loud:
        return
    # The word or two beside the loud ones may be the command's own: "I pass", "capture it".
    firsts = sorted({0, *range(max(0, loud[0] - 2), loud[0] + 1)})
    lasts = sorted({len(words), *range(loud[-1] + 1, min(len(words), loud[-1] + 3) + 1)})
    yield from product([at for at in firsts if not _hedged(phrases, utterance, words, at)], lasts)
    for name, end in calls(phrases, [word.text for word in words], context):
        if not _quoted(phrases, utterance, words, name):
            yield from ((name, last) for last in lasts if last > name)
            following = words[end : end + 1]
            paused = all(word.start - words[end - 1].end >= COMMA for word in following)
            # One word is often the verb of a longer sentence: "pass the chips".
            runs_on = end <= name + 2 and phrases.words["running_on"].opening(
                split(written(following))
            )
            if paused or ((name or utterance.cut) and not runs_on):
                yield name, end


def _quoted(phrases: Phrasebook, utterance: Utterance, words: Sequence[Word], name: int) -> bool:
    """Whether her name is only part of a sentence: "you can say Genevieve, undo"."""
    return any(
        phrases.words["quoting"].closing(split(word.text))
        and word.end > words[name].start - COMMA
        and loudness(utterance, word) > loudness(utterance, words[name]) - 2 * SOFT_DB
        for word in words[:name][-1:]
    )


def _hedged(phrases: Phrasebook, utterance: Utterance, words: Sequence[Word], at: int) -> bool:
    """People say "don't", "if" and "should we" softly, but these change what follows them."""
    near = [
        word
        for word in words[max(0, at - 2) : at]
        if word.end > words[at].start - 2 * COMMA
        and loudness(utterance, word) > utterance.peak - OTHER_VOICE_DB
    ]
    return any(phrases.words[name].within(split(written(near))) for name in HEDGES)
