"""What the recogniser expects to hear: every phrase, the example sentences, and decoys.

One grammar serves every prompt: a command out of turn must not be forced onto one in turn.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from voicemaster.hearing.decoys import decoys
from voicemaster.hearing.recogniser import Grammar, SpeechModel
from voicemaster.hearing.vocabulary import Speller
from voicemaster.language.context import ANYTIME
from voicemaster.understanding.phrases import Phrasebook

# How many times each kind of sentence is listed.
ANSWER = 100  # a template for an answer to a prompt
REQUEST = 12  # a template for a command that needs her name
HEDGED = 8  # the same, supposed or denied
FIRST = 6
NAME = 500
EXAMPLE = 2
SMALL_WORD = 10  # a filler, or a word that denies or asks
_SMALL_WORDS = (
    *("objections", "before", "after", "polite", "negations", "asides", "question_signs"),
    *("about_her", "unfinished", "hedges"),
)


def build(model: SpeechModel, phrases: Phrasebook) -> Grammar:
    speller = Speller(model, phrases)
    listings: Counter[str] = Counter()
    pairs: set[tuple[str, str]] = set()
    joined: dict[str, str] = {}
    for text, weight in _weighted(phrases):
        if spelt := speller.spell(text):
            # A rare phrase is listed only if it brings a pair of words that no other has.
            own = set(pairwise([*spelt.split(), ""]))
            listings[spelt] += round(weight) or not own <= pairs
            pairs |= own
            joined.update(speller.stand_ins(text))
    short = [one.text for one in phrases.phrases if one.share and " " not in one.text]
    for language in phrases.dictionaries[:1]:
        listings |= decoys(model, language, short, listings)
    return Grammar(+listings, joined)


def _weighted(phrases: Phrasebook) -> Iterator[tuple[str, float]]:
    names = phrases.words["name"].written
    for phrase in phrases.phrases:
        if phrase.share:
            named = phrase.named or phrase.meaning in ANYTIME
            # A meaning's first template is the way that she teaches, and the most used.
            weight = phrase.share * (FIRST if phrase.first else 1)
            yield phrase.text, weight * (REQUEST if named else ANSWER)
            if not named:
                yield from ((one, weight * HEDGED) for one in _hedged(phrases, phrase.text))
            if phrase.first and " " not in phrase.text:
                # After her name, "pause" is as likely as "pass".
                yield f"{names[0]} {phrase.text}", weight * REQUEST
    yield from ((name, NAME) for name in names)
    yield from ((text, SMALL_WORD) for one in _SMALL_WORDS for text in phrases.words[one].written)
    yield from ((example.text, EXAMPLE) for example in phrases.examples)


def _hedged(phrases: Phrasebook, text: str) -> Iterator[str]:
    """Unless these are expected too, a soft "if" or "n't" is dropped for the phrase's sake."""
    words = text.split()
    if len(words) > 1:
        yield from (f"{one} {text}" for one in phrases.words["suppositions"].written[:1])
        yield from (" ".join([one, *words[1:]]) for one in phrases.near_openings.get(words[0], ()))
    for at, word in enumerate(words[:-1]):
        for denied in phrases.words["negations"].written:
            if denied != word and denied.startswith(word) and "'" in denied[len(word) :]:
                yield " ".join([*words[:at], denied, *words[at + 1 :]])
