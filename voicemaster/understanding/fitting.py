"""Fits the classifier. It runs as a process of its own, so that its memory goes when it ends.

The phrase book comes pickled on standard input, and the weights leave on standard output.
"""

import io
import json
import pickle
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from random import Random

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC
from tqdm import tqdm

from voicemaster.language.context import ANSWERS, ANYTIME
from voicemaster.language.meanings import MEANINGS
from voicemaster.system.errors import BadInput
from voicemaster.system.streams import guarded, warn
from voicemaster.understanding.clauses import clauses
from voicemaster.understanding.examples import MOVES, Example, Kind, label
from voicemaster.understanding.features import Features, fingerprints, word_pairs
from voicemaster.understanding.phrase_file import Lists
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.words import split

FIRMNESS = 0.5  # scikit-learn's C
ELSEWHERE = 0.15  # the weight of a counter-example that answers only other prompts
OWN = 3.0  # the weight of a label's own examples, which are few beside all the others
PHRASES = 12  # taken for each meaning, as examples


def fit(phrases: Phrasebook) -> bytes:
    """One linear machine a label, so that words which suit none score low on all."""
    names = sorted({*map(label, MEANINGS), *Kind} - {Kind.PADDING})
    title = f"Learning the examples in lines/{phrases.language}, once"
    # A log gets two lines, not one for each step.
    pace = 0.1 if sys.stderr.isatty() else 3600
    progress = tqdm(names, title, bar_format="{l_bar}{bar}|", mininterval=pace)
    given = [one for one in phrases.examples if one.meaning != Kind.PADDING]
    examples = [*given, *_from_phrases(phrases), *_varied(phrases, given)]
    labels = np.array([label(one.meaning) for one in examples])
    keys = _keys(phrases)
    familiar = _familiar(phrases, keys)
    features = Features(phrases, keys, familiar)
    counter, rarity = DictVectorizer(dtype=np.float32), TfidfTransformer()
    counts = counter.fit_transform(features.of(split(one.text)) for one in examples)
    rows = rarity.fit_transform(counts)
    weights = np.zeros((rows.shape[1], len(names)), np.float16)
    biases = np.full(len(names), -1.0)  # what a label with no example scores
    for at, name in enumerate(progress):
        if name in labels:
            stakes = np.where(np.isin(labels, _never_beside(name)), ELSEWHERE, 1.0)
            stakes[labels == name] *= 1 if name == Kind.TALK else OWN
            machine = LinearSVC(C=FIRMNESS, dual=True, tol=0.05, random_state=0)
            machine.fit(rows, labels == name, stakes)
            weights[:, at], biases[at] = machine.coef_[0], machine.intercept_[0]
    notes = {
        "labels": names,
        "keys": keys,
        "familiar": familiar,
        "known": _known(phrases, given),
        "usual": _usual_pairs(phrases),
        "words": sorted({word for one in examples for word in split(one.text)}),
    }
    np.savez(
        packed := io.BytesIO(),
        codes=np.array(counter.feature_names_, np.uint32),
        rarity=rarity.idf_,
        weights=weights,
        biases=biases,
        notes=np.bytes_(json.dumps(notes)),
    )
    return packed.getvalue()


def _keys(phrases: Phrasebook) -> Lists:
    keys: Lists = defaultdict(list)
    for file in phrases.example_files:
        for meaning, texts in file.key_words().items():
            keys[label(meaning)] += texts
    return keys


def _known(phrases: Phrasebook, given: list[Example]) -> list[tuple[int, list[str]]]:
    """The labels of each example, by its fingerprint."""
    known: dict[int, set[str]] = defaultdict(set)
    for text, meaning in given:
        general, particular = fingerprints(phrases, split(text))
        any_name = label(meaning) in MOVES or meaning == Kind.TALK
        known[general if any_name else particular].add(label(meaning))
    return [(code, sorted(labels)) for code, labels in known.items()]


def _usual_pairs(phrases: Phrasebook) -> Lists:
    usual: dict[str, set[str]] = defaultdict(set)
    for text, meaning in (*phrases.examples, *_from_phrases(phrases)):
        if label(meaning) in MOVES or meaning == Kind.PADDING:
            for clause in clauses(phrases, text):
                usual[label(meaning)] |= word_pairs(phrases, clause.words)
    return {name: sorted(pairs) for name, pairs in usual.items()}


def _familiar(phrases: Phrasebook, keys: Lists) -> list[str]:
    """A word of one template only is left out, to stand for those that no template has."""
    uses: Counter[str] = Counter()
    for file in phrases.example_files:
        for meaning, templates in file.examples.items():
            if meaning not in (Kind.TALK, Kind.UNKNOWN, Kind.PADDING):
                uses.update(word for template in templates for word in {*split(template)})
    parts = (file.parts for file in phrases.example_files if Kind.TALK not in file.examples)
    listed = (text for lists in (keys, *parts) for texts in lists.values() for text in texts)
    return sorted({*split(" ".join(listed)), *(word for word in uses if uses[word] > 1)})


def _from_phrases(phrases: Phrasebook) -> Iterator[Example]:
    spoken = (one for one in phrases.phrases if one.share and not (one.named or one.prompt))
    for meaning, group in groupby(spoken, lambda phrase: phrase.meaning):
        texts, shares = zip(*((one.text, one.share) for one in group), strict=True)
        for text in dict.fromkeys(Random(0).choices(texts, shares, k=PHRASES)):
            yield Example(text, meaning)


def _varied(phrases: Phrasebook, given: list[Example]) -> Iterator[Example]:
    """Each example again, as it might come out: with a filler, a reason or no apostrophe."""
    padding = [one.text for one in phrases.examples if one.meaning == Kind.PADDING] or [""]
    fillers = phrases.words["before"].written or ("",)
    for text, meaning in given:
        chance = Random(text)
        more = chance.choice(padding)
        text = chance.choice(
            [f"{more} {text}", f"{text} {more}", f"{chance.choice(fillers)} {text}"]
        )
        yield Example(text.replace("'", "") if chance.random() < 0.15 else text, meaning)


def _never_beside(name: str) -> list[str]:
    """The same words may answer two prompts: "there you go" lays a card, and shows one."""
    prompts = [{*map(label, answers)} for answers in ANSWERS.values()]
    asked = set().union(*prompts) - {*map(label, ANYTIME)}
    beside = [answers for answers in prompts if name in answers]
    return sorted(asked.difference(*beside)) if name in asked else []


if __name__ == "__main__":
    try:
        with guarded():
            sys.stdout.buffer.write(fit(Phrasebook(*pickle.load(sys.stdin.buffer))))
    except BadInput as error:
        warn(error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(1)
