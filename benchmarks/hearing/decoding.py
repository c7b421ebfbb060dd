"""Transcribes the training scenes. That is slow, so the n-best are kept."""

import os
import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich.progress import track

from benchmarks.hearing.corpus import NATIONS, Recordings
from benchmarks.hearing.scenes import Scenes
from benchmarks.hearing.voices import CACHE
from voicemaster.hearing.recogniser import Recogniser, SpeechModel
from voicemaster.hearing.reranking import reranked
from voicemaster.hearing.segmenter import STEP
from voicemaster.hearing.speakers import Voices
from voicemaster.hearing.speakers.encoder import Encoder
from voicemaster.hearing.transcriber import Transcriber
from voicemaster.hearing.whisper import Whisper
from voicemaster.language.context import Context
from voicemaster.listening.vocabulary import Vocabulary
from voicemaster.models import rescoring_model, speaker_model
from voicemaster.rules.cards import Nation
from voicemaster.understanding.address import is_wake_word
from voicemaster.understanding.phrases import load_phrases

MODEL = Path(os.environ.get("VOICEMASTER_TEST_MODEL", ".cache/test-model"))
DECODED = CACHE / "decoded"
WITH_VOICES = ("clips", "speakers", "sentences")  # the scenes that the voice's weights need


class Decoded(NamedTuple):
    steps: list  # the time, whether someone was speaking, and any transcript that ended then
    second_passes: tuple  # over each of those, by its time: with Whisper, and without
    start: float  # of the line's last piece
    end: float


def decoded(folder, model, jobs):
    """Each scene, and what was heard in it."""
    DECODED.mkdir(parents=True, exist_ok=True)
    scenes = list(Scenes(Recordings(folder, held_out=False)))
    missing = [number for number, scene in enumerate(scenes) if not path_of(scene).exists()]
    with ProcessPoolExecutor(jobs) as pool:
        done = pool.map(partial(decode, folder, model), missing, chunksize=10)
        list(track(done, "Transcribing", len(missing)))
    return [(one._replace(sound=None), pickle.loads(path_of(one).read_bytes())) for one in scenes]


def context_of(prompt, players):
    return Context(prompt, names=tuple(zip(map(Nation, NATIONS), players, strict=False)))


def decode(folder, model, number):
    scenes, listed, vocabulary, encoder, whisper = _tools(folder, model)
    scene = listed[number]
    samples, start, end = scenes.play(scene)
    recogniser = _recogniser(vocabulary, scene.line.players)
    transcriber = Transcriber(
        recogniser,
        partial(is_wake_word, vocabulary.phrases),
        encoder if scene.source in WITH_VOICES and scene.room == "table" else None,
    )
    steps, judged, enhanced = [], {}, {}
    for step in np.pad(samples, (0, -len(samples) % STEP)).reshape(-1, STEP):
        heard = transcriber.step(step, Voices())
        if heard and not heard.segment.cut:
            again, now = transcriber.second_pass(heard), heard.segment.now
            enhanced[now] = _without_sound(again)
            judged[now] = _without_sound(reranked(whisper, recogniser.grammar, heard, again))
        steps.append((transcriber.now, transcriber.talking, _without_sound(heard)))
    transcriber.reset()
    path_of(scene).write_bytes(pickle.dumps(Decoded(steps, (judged, enhanced), start, end)))


def path_of(scene):
    return DECODED / f"{scene.source} {scene.seed}"


def _without_sound(heard):
    return heard and replace(heard, segment=replace(heard.segment, samples=None))


@cache
def _tools(folder, model):
    scenes = Scenes(Recordings(folder, held_out=False))
    vocabulary = Vocabulary(SpeechModel(model), load_phrases("en"))
    models = Encoder(speaker_model()), Whisper(rescoring_model("en"))
    return scenes, list(scenes), vocabulary, *models


@cache
def _recogniser(vocabulary, players):
    return Recogniser(vocabulary.model, vocabulary.grammar(context_of("call", players)))
