"""Ours, and the recognisers that it is set beside.

Each gives (seconds, reading) pairs. The others' words go through the project's own matcher, so
that only the hearing differs.
"""

import json
import tempfile
from pathlib import Path

import numpy as np

from voicemaster.audio.samples import RATE
from voicemaster.hearing.listener import Listener
from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.hearing.recording import listen_to
from voicemaster.hearing.vocabulary import Speller
from voicemaster.understanding.understand import understand_speech

BLOCK = RATE // 10


class Ours:
    name = "voicemaster"

    def __init__(self, folder, phrases):
        self._model, self._phrases = SpeechModel(folder), phrases
        self._listener = Listener(self._model, phrases)

    def clip(self, samples, context):
        fresh = Listener(self._model, self._phrases, self._listener.decoder)
        return list(listen_to(fresh, [samples], context))

    def stream(self, samples, context):
        return self._listener.feed(samples, context)


class VoskGrammar:
    name = "Vosk, grammar"

    def __init__(self, folder, phrases):
        import vosk

        self._phrases = phrases
        self._recogniser = vosk.KaldiRecognizer(
            vosk.Model(str(folder)), RATE, *self._grammar(folder)
        )

    def _grammar(self, folder):
        return [json.dumps([*_spoken(SpeechModel(folder), self._phrases), "[unk]"])]

    def clip(self, samples, context):
        heard = list(self._timed(samples, context))
        last = json.loads(self._recogniser.FinalResult())["text"]
        return [*heard, (len(samples) / RATE, understand_speech(self._phrases, last, context))]

    def stream(self, samples, context):
        return [reading for _, reading in self._timed(samples, context)]

    def _timed(self, samples, context):
        for at in range(0, len(samples), BLOCK):
            if self._recogniser.AcceptWaveform(_pcm(samples[at : at + BLOCK])):
                text = json.loads(self._recogniser.Result())["text"]
                yield (at + BLOCK) / RATE, understand_speech(self._phrases, text, context)


class VoskOpen(VoskGrammar):
    name = "Vosk, open vocabulary"

    def _grammar(self, folder):
        return []


class PocketSphinx:
    """Its own English model and endpointer, with a language model made from the phrases."""

    name = "PocketSphinx"

    def __init__(self, folder, phrases):
        from pocketsphinx import Decoder
        from pocketsphinx.lm import ArpaBoLM

        self._phrases = phrases
        text = "\n".join(_spoken(SpeechModel(folder), phrases))
        language = ArpaBoLM(text=text, add_start=True)
        language.compute()
        with tempfile.TemporaryDirectory() as scratch:
            path = str(Path(scratch) / "phrases.lm")
            language.write_file(path)
            self._decoder = Decoder(lm=path, loglevel="FATAL")

    def clip(self, samples, context):
        from pocketsphinx import Endpointer, Vad

        endpointer, speech, ended = Endpointer(vad_mode=Vad.STRICT), b"", []
        size = endpointer.frame_bytes // 2
        for at in range(size, len(samples), size):
            speech += endpointer.process(_pcm(samples[at - size : at])) or b""
            if speech and (not endpointer.in_speech or at + size >= len(samples)):
                ended.append((at / RATE, speech))
                speech = b""
        return [(at, self._read(speech, context)) for at, speech in ended]

    def _read(self, speech, context):
        self._decoder.start_utt()
        self._decoder.process_raw(speech, full_utt=True)
        self._decoder.end_utt()
        best = self._decoder.hyp()
        return understand_speech(self._phrases, best.hypstr if best else "", context)


class Whisper:
    """It does not stream: it is given the whole clip, so it has no delay to measure."""

    name = "Whisper tiny"

    def __init__(self, folder, phrases):
        import torch
        from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

        logging.set_verbosity_error()
        torch.set_num_threads(1)
        self._phrases = phrases
        self._processor = WhisperProcessor.from_pretrained("openai/whisper-tiny")
        self._model = WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")

    def clip(self, samples, context):
        features = self._processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = self._model.generate(features, language="en", max_new_tokens=24)
        text = self._processor.batch_decode(tokens, skip_special_tokens=True)[0]
        return [(None, understand_speech(self._phrases, text, context))]


def _spoken(model, phrases):
    texts = [*phrases.words["name"].written, *(one.text for one in phrases.phrases if one.share)]
    return list(filter(None, map(Speller(model, phrases).spell, texts)))


def _pcm(samples):
    return (np.clip(samples, -1, 1) * 32_767).astype(np.int16).tobytes()
