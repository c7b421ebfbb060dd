"""Fits the projection, then the calibration on people whom the projection has not met."""

import zlib
from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks.hearing.rooms import MIX
from benchmarks.hearing.voices import RATE, stretched
from benchmarks.speakers.people import animated, utterance
from voicemaster.hearing.speakers.embedding import CALIBRATION, SIZE, Background, Embedding
from voicemaster.hearing.speakers.encoder import PROJECTION
from voicemaster.hearing.speakers.network import UNITS

PACES = {1: 60, 0.9: 24, 1.1: 24, 0.95: 24, 1.05: 24}  # each makes another person: so many clips
# Added to the variance within a voice, for each of the two layers and for the spectrum.
RIDGES = (0.7, 0.7, 0.015)
UNSEEN = 0.06  # how far new people differ in ways that these do not
FLOOR = 0.15  # an axis that tells people apart less than this is turned down
FOLDS = 4
TABLES = 600  # of each fold


class Clip(NamedTuple):
    name: str
    real: bool
    sex: str
    pace: float
    password: bool
    features: np.ndarray
    seconds: float


def clips(encoder, people, rooms):
    for person in people:
        rng = np.random.default_rng(zlib.crc32(person.name.encode()))
        for pace, count in PACES.items():
            paced = person._replace(clips=[stretched(one, pace) for one in person.clips])
            password, rest = paced.password()
            said = [(password[: int(seconds * RATE)], "table", True) for seconds in (5, 3.2)]
            said += [
                (_piece(rest[n % len(rest)], rng), rng.choice(MIX), False) for n in range(count)
            ]
            for sound, room, long in said:
                placed = rooms.place(animated(sound, rng), room, rng.integers(2**32))
                if found := encoder.features(*utterance(placed), password=long):
                    yield Clip(person.name, person.real, person.sex, pace, long, *found)


def fit(heard):
    mean, axes = projection(heard)
    np.savez_compressed(PROJECTION, mean=mean.astype(np.float32), axes=axes.astype(np.float16))
    lines = [f"{name} = {weight:.2f}" for name, weight in calibration(heard).items()]
    heading = "# Written by `python -m benchmarks.speakers fit`. embedding.py names the terms."
    CALIBRATION.write_text("\n".join([heading, *lines, ""]), encoding="utf-8")


def projection(heard):
    """Linear discriminant analysis, regularised because there are few people."""
    features = np.array([one.features for one in heard], float)
    _, person = np.unique([f"{one.name} {one.pace}" for one in heard], return_inverse=True)
    mean = features.mean(axis=0)
    features -= mean
    centres = np.array([features[person == one].mean(axis=0) for one in range(person.max() + 1)])
    within, between = np.cov((features - centres[person]).T), np.cov(centres.T)
    blocks = zip(RIDGES, np.split(features.var(axis=0), [UNITS, 2 * UNITS]), strict=True)
    ridge = np.concatenate([np.full(len(block), share * block.mean()) for share, block in blocks])
    ratios, axes = eigh(between + UNSEEN * (within + between), within + np.diag(ridge))
    return mean, (axes * np.sqrt(ratios / (ratios + FLOOR)))[:, -SIZE:]


def calibration(heard):
    """Logistic regression on "which known voice is it, or is it a stranger?"."""
    rng = np.random.default_rng(0)
    trials = [one for group in unmet(heard) for one in _trials(group, rng)]
    names = list(trials[0][0][0])
    terms, priors = np.zeros((len(trials), 5, len(names))), np.full((len(trials), 5), -1e3)
    for at, (known, strangers, _) in enumerate(trials):
        terms[at, : len(known)] = [list(one.values()) for one in known]
        priors[at, : len(known)], priors[at, -1] = 0, np.log(strangers + 1e-9)
    truth = np.eye(5)[[right for *_, right in trials]]

    def loss(weights):
        logs = log_softmax(terms @ weights + priors, axis=1)
        slope = np.einsum("ij,ijk->k", np.exp(logs) - truth, terms)
        return -(logs * truth).sum() / len(trials), slope / len(trials)

    return dict(zip(names, minimize(loss, np.zeros(len(names)), jac=True).x, strict=True))


def unmet(heard):
    """Groups of people, each with its embeddings from a projection fitted without it."""
    kinds = [sorted({one.name for one in heard if one.real == real}) for real in (True, False)]
    for fold in range(FOLDS):
        # Few people are dealt into fewer groups, so that each fills a table.
        counts = [max(2, min(FOLDS, len(names) // 5)) for names in kinds]
        groups = [names[fold % n :: n] for names, n in zip(kinds, counts, strict=True)]
        mean, axes = projection([one for one in heard if one.name not in groups[0] + groups[1]])
        for group in filter(None, groups):
            yield [
                (one, Embedding(tuple((one.features - mean) @ axes), one.seconds))
                for one in heard
                if one.name in group
            ]


def _trials(group, rng):
    """At random tables: the terms of each known voice, how many are unknown, and who spoke."""
    sexes, said = {clip.name: clip.sex for clip, _ in group}, {}
    for clip, embedding in group:
        said.setdefault((clip.name, clip.pace, clip.password), []).append(embedding)
    for number in range(TABLES * len(sexes) // 40):
        pace = 1 if number % 2 else rng.choice(list(PACES))
        names = list(rng.permutation(list(sexes)))
        if number % 3 == 0:
            names.sort(key=lambda name, sex=sexes[names[0]]: sexes[name] != sex)
        calls = [list(rng.permutation(said[name, pace, False])) for name in names[:5]]
        count, learned = 4 if number % 4 else rng.integers(1, 4), rng.random() < 0.4
        known = [
            _mean(own[: rng.choice([1, 1, 2, 3, 5, 10])])
            if learned
            else rng.choice(said[name, pace, True])
            for name, own in zip(names[:count], calls, strict=False)
        ]
        background = Background(known)
        for seat, own in enumerate(calls):
            for call in own[-6:]:
                terms = [background.terms(call, one) for one in known]
                yield terms, len(calls) - len(known), seat if seat < len(known) else -1


def _mean(embeddings):
    return reduce(Embedding.merged, embeddings)


def _piece(clip, rng):
    """From a third of a second to nearly two, often with its beginning."""
    length = min(len(clip), int(RATE * np.exp(rng.uniform(np.log(0.35), np.log(1.8)))))
    start = rng.integers(len(clip) - length + 1) * (rng.random() < 0.6)
    return clip[start : start + length]
