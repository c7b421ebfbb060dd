"""What the recogniser expects to hear: the sentences that it is given, and decoys.

Decoys are common words that give table talk something else to be than a command.
"""

import copy
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from spellchecker import SpellChecker

from voicemaster.hearing.lexicon import Lexicon
from voicemaster.hearing.transcript import Hypothesis, Word

UNKNOWN = "[unk]"  # a word that is not in the grammar
DECOYS = 6000  # words, listed three times each on average
COMMONEST = 12
ALIKE = 12  # words for each short command, listed half as many times


class Grammar:
    """It only biases: the more often a sentence is listed, the likelier its pairs of words."""

    def __init__(self, listings: Mapping[str, int], aliases: Mapping[str, str] = {}) -> None:
        """`aliases` gives what to report for a word, or a pair, that stands in for it."""
        self._listings: Counter[str] = Counter()
        self._counts: Counter[str] = Counter()
        self._aliases: dict[str, str] = {}
        self._total = 0
        self._add({**listings, UNKNOWN: 1}, aliases)  # Vosk crashes on an empty grammar

    def plus(self, listings: Mapping[str, int], aliases: Mapping[str, str]) -> "Grammar":
        more = copy.copy(self)
        more._add(listings, aliases)
        return more

    def json(self) -> str:
        return json.dumps([*self._listings.elements()], ensure_ascii=False)  # Vosk reads no escapes

    def expects(self, word: str) -> bool:
        return word in self._counts

    @cached_property
    def commonest(self) -> list[str]:
        """The single words that are listed most."""
        return [text for text, _ in self._listings.most_common() if " " not in text][:COMMONEST]

    def as_heard(self, words: Sequence[Word]) -> tuple[str, ...]:
        """In the model's spelling, which is the usual one for that sound."""
        return tuple(self._heard.get(one.text, one.text) for one in words if one.text != UNKNOWN)

    def hypothesis(self, words: Sequence[Word], score: float) -> Hypothesis:
        said: list[Word] = []
        for word in words:
            if said and (one := self._aliases.get(f"{said[-1].text} {word.text}")):
                said[-1] = Word(one, said[-1].start, word.end)
            else:
                said.append(word._replace(text=self._aliases.get(word.text, word.text)))
        return Hypothesis(tuple(said), score, self.prior(words))

    def _add(self, listings: Mapping[str, int], aliases: Mapping[str, str]) -> None:
        self._listings = self._listings + Counter(listings)
        self._aliases = {**self._aliases, **aliases}
        self._heard = {word: alias for alias, word in self._aliases.items() if " " not in alias}
        self._counts = self._counts.copy()
        for text, times in listings.items():
            for word, following in pairwise([*text.split(), ""]):
                self._counts[word] += times
                self._counts[f"{word} {following}"] += times
                self._total += times + times * (not following)
            self._counts[""] += times

    def prior(self, words: Sequence[Word]) -> float:
        """What Vosk adds to the score of those words for being expected."""
        counts, chance = self._counts, 0.0
        for before, word in pairwise(["", *(word.text for word in words), ""]):
            share = max(1, counts[word]) / self._total
            if before:
                share = max(share / 2, counts[f"{before} {word}"] / max(1, counts[before]))
            chance += math.log(share / 2)
        return 0.9 * chance  # the weight is fixed in Vosk


def listed(
    lexicon: Lexicon, sentences: Iterable[tuple[str, float]]
) -> tuple[Counter[str], dict[str, str]]:
    """How often to list each weighted sentence, in the model's words, and the aliases it needs."""
    listings: Counter[str] = Counter()
    pairs: set[tuple[str, str]] = set()
    aliases: dict[str, str] = {}
    for text, weight in sentences:
        if spelt := lexicon.spell(text):
            # A rare phrase is listed only if it brings a pair of words that no other has.
            own = set(pairwise([*spelt.split(), ""]))
            listings[spelt] += round(weight) or not own <= pairs
            pairs |= own
            if spelt != text:
                aliases.update(lexicon.stand_ins(text))
    return +listings, aliases


def decoys(
    lexicon: Lexicon, language: str, commands: Iterable[str], sentences: Iterable[str]
) -> Counter[str]:
    """How often to list each. `sentences` show which words the language elides."""
    uses = _frequent(language)
    # The j' of j'annule, not the I' of I'm.
    elided = Counter(re.findall(r"\b(\w{1,2}')(?=[aeiouyhàâéèêîô]\w)", " ".join(sentences)))
    for word, count in uses.most_common(DECOYS):
        for head, times in elided.items():
            uses[head + word] = count * times // elided.total()
    known = [word for word, count in uses.most_common() if count and lexicon.knows(word)]
    # Flattened, or the first hundred words would take nearly all the listings.
    weights = {word: uses[word] ** 0.5 for word in known[:DECOYS]}
    each = 3 * DECOYS / max(1, sum(weights.values()))
    listings = Counter({word: max(1, round(each * weight)) for word, weight in weights.items()})
    for command in commands:
        alike = process.extract(
            command, known, scorer=Levenshtein.normalized_similarity, score_cutoff=0.5, limit=ALIKE
        )
        listings |= Counter({word: ALIKE // 2 for word, _, _ in alike})
    return listings


def _frequent(language: str) -> Counter[str]:
    if language not in SpellChecker.languages():
        return Counter()
    # By way of one string, or the words that are kept would pin the whole list in memory.
    words = Counter(SpellChecker(language).word_frequency.dictionary)
    return Counter(dict(json.loads(json.dumps(words.most_common(3 * DECOYS)))))
