"""Words that give table talk something else to be than a command, derived for any language."""

import json
import re
from collections import Counter
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from spellchecker import SpellChecker

from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.understanding.words import fold

FREQUENT = 6000  # words
LISTINGS = 18_000  # that they share
SEARCHED = 20_000  # frequent words, for those that are like a command
ALIKE = 12  # words for each short command...
ALIKE_LISTINGS = 8  # ...each listed at least this often
_ELIDED = re.compile(r"\b(\w{1,2}')(?=[aeiouyh]\w)")  # the j' of j'annule, not the I' of I'm


def decoys(
    model: SpeechModel, language: str, commands: Iterable[str], sentences: Iterable[str]
) -> Counter[str]:
    """How often to list each. `sentences` show which words the language elides."""
    uses = _frequent(language)
    elided = Counter(head for text in sentences for head in _ELIDED.findall(fold(text)))
    for word, count in uses.most_common(FREQUENT):
        for head, times in elided.items():
            uses[head + word] = count * times // elided.total()
    known = [word for word, count in uses.most_common() if count and model.knows(word)]
    # Flattened, or the first hundred words would take nearly all the listings.
    weights = {word: uses[word] ** 0.5 for word in known[:FREQUENT]}
    each = LISTINGS / max(1, sum(weights.values()))
    listings = Counter({word: max(1, round(each * weight)) for word, weight in weights.items()})
    for command in commands:
        alike = process.extract(
            command, known, scorer=Levenshtein.normalized_similarity, score_cutoff=0.5, limit=ALIKE
        )
        listings |= Counter({word: ALIKE_LISTINGS for word, _, _ in alike})
    return listings


def _frequent(language: str) -> Counter[str]:
    if language not in SpellChecker.languages():
        return Counter()
    # By way of one string, or the words that are kept would pin the whole list in memory.
    kept = json.dumps(
        Counter(SpellChecker(language).word_frequency.dictionary).most_common(SEARCHED)
    )
    return Counter(dict(json.loads(kept)))
