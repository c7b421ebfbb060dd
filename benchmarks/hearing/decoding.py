"""Decodes the training scenes on every core. That is slow, so the results are kept."""

import hashlib
import pickle
from concurrent.futures import ProcessPoolExecutor
from copy import copy
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.hearing.scenes import Scenes
from benchmarks.hearing.voices import CACHE
from voicemaster.hearing import grammar
from voicemaster.hearing.endpointing import STEP, Utterances
from voicemaster.hearing.name_spotting import spot
from voicemaster.hearing.recogniser import Decoder, SpeechModel
from voicemaster.language.context import Context
from voicemaster.understanding.phrases import load_phrases

DECODED = CACHE / "decoded"


class Decoded(NamedTuple):
    steps: list  # the time, whether someone was speaking, and the utterances that ended then
    end: float  # of the line

    @property
    def utterances(self):
        return [one for _, _, ended in self.steps for one in ended]


def decoded(speech, model):
    """Each scene, and what the decoder made of it."""
    DECODED.mkdir(parents=True, exist_ok=True)
    scenes = list(Scenes(speech))
    missing = [number for number, scene in enumerate(scenes) if not _path(scene).exists()]
    with ProcessPoolExecutor() as pool:
        done = pool.map(partial(_decode, speech, model), missing, chunksize=10)
        list(tqdm(done, total=len(missing), mininterval=30))
    return [(scene, pickle.loads(_path(scene).read_bytes())) for scene in scenes]


def _decode(speech, model, number):
    scenes, listed, phrases, decoder = _tools(speech, model)
    samples, end = scenes.play(listed[number])
    utterances, steps = Utterances(decoder), []
    for step in samples[: len(samples) // STEP * STEP].reshape(-1, STEP):
        ended = utterances.step(step, lambda words: spot(phrases, words, Context("call")))
        steps.append((utterances.now, utterances.span is not None, _heard_twice(ended)))
    steps.append((utterances.now, False, _heard_twice(utterances.close())))
    _path(listed[number]).write_bytes(pickle.dumps(Decoded(steps, end)))


def _heard_twice(utterances):
    return [replace(one, again=one.again and partial(copy, one.again())) for one in utterances]


@cache
def _tools(speech, folder):
    scenes, model, phrases = Scenes(speech), SpeechModel(folder), load_phrases("en")
    return scenes, list(scenes), phrases, Decoder(model, grammar.build(model, phrases))


def _path(scene):
    return DECODED / hashlib.sha256(repr(scene[:4]).encode()).hexdigest()[:20]
