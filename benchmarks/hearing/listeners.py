"""Ours, another commit's, and the recognisers that they are set beside.

Each gives what `voicemaster hear` prints for each clip. The other recognisers' words go through
the project's own understanding, so that only the hearing differs.
"""

import json
import resource
import shlex
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import soundfile

from voicemaster.audio.samples import RATE, to_pcm
from voicemaster.cli.hear import report
from voicemaster.hearing.grammar import UNKNOWN, listed
from voicemaster.hearing.lexicon import Lexicon
from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.hearing.whisper import Whisper
from voicemaster.language.context import Context
from voicemaster.listening.listener import Listener
from voicemaster.listening.vocabulary import Vocabulary
from voicemaster.listening.words import decide_spoken
from voicemaster.models import rescoring_model
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.sentences import sentences

BLOCK = RATE // 10


def processor_time():
    """Of this process and its children."""
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(one.ru_utime + one.ru_stime for one in used)


class Ours:
    name, second_opinion = "voicemaster", True

    def __init__(self, model):
        self._vocabulary = Vocabulary(SpeechModel(model), load_phrases("en"))
        self._whisper = Whisper(rescoring_model("en")) if self.second_opinion else None
        decide_spoken(self._vocabulary.phrases, "load the models", Context("call"))

    def hear(self, clips, context):
        for samples in clips:
            listener = Listener(self._vocabulary, self._whisper, context=context)
            yield report(listener.play([samples], context))


class OursAlone(Ours):
    name, second_opinion = "voicemaster, no second opinion", False


class Command:
    """Any commit's `voicemaster`. Its processor time includes its start."""

    def __init__(self, model, command):
        self.name, self._command = command, [*shlex.split(command), "hear", "--model", str(model)]
        usage = subprocess.check_output([*self._command, "--help"], text=True)
        self._takes_names = "--player" in usage

    def hear(self, clips, context):
        names = [f"--player={n}={name}" for n, name in context.names]
        with tempfile.TemporaryDirectory() as scratch:
            files = [f"{scratch}/{number}.wav" for number in range(len(clips))]
            for file, samples in zip(files, clips, strict=True):
                soundfile.write(file, samples, RATE)
            flags = ["--prompt", context.prompt, *names * self._takes_names]
            printed = subprocess.check_output([*self._command, *flags, *files], text=True)
        return map(json.loads, printed.splitlines())


class Rival:
    def hear(self, clips, context):
        phrases = load_phrases("en")
        for samples in clips:
            said = self._transcribe(samples)
            yield report((at, decide_spoken(phrases, text, context)) for at, text in said)


class PlainVosk(Rival):
    """A grammar of the set phrases, and its own end of speech."""

    name = "Plain Vosk"

    def __init__(self, model):
        import vosk

        self._vosk = vosk.KaldiRecognizer(vosk.Model(str(model)), RATE, *self._grammar(model))

    def _grammar(self, model):
        return [json.dumps([*_phrases(model), UNKNOWN])]

    def _transcribe(self, samples):
        for at in range(0, len(samples), BLOCK):
            if self._vosk.AcceptWaveform(to_pcm(samples[at : at + BLOCK])):
                yield (at + BLOCK) / RATE, json.loads(self._vosk.Result())["text"]
        yield len(samples) / RATE, json.loads(self._vosk.FinalResult())["text"]


class OpenVosk(PlainVosk):
    name = "Vosk, open vocabulary"

    def _grammar(self, model):
        return []


class PocketSphinx(Rival):
    """Its own English model and endpointer, with a language model made from the phrases."""

    name = "PocketSphinx"

    def __init__(self, model):
        from pocketsphinx import Decoder
        from pocketsphinx.lm import ArpaBoLM

        language = ArpaBoLM(text="\n".join(_phrases(model)), add_start=True)
        language.compute()
        with tempfile.TemporaryDirectory() as scratch:
            path = str(Path(scratch) / "phrases.lm")
            language.write_file(path)
            self._decoder = Decoder(lm=path, loglevel="FATAL")

    def _transcribe(self, samples):
        from pocketsphinx import Endpointer, Vad

        endpointer, speech = Endpointer(vad_mode=Vad.STRICT), b""
        size = endpointer.frame_bytes // 2
        for at in range(size, len(samples), size):
            speech += endpointer.process(to_pcm(samples[at - size : at])) or b""
            if speech and (not endpointer.in_speech or at + size >= len(samples)):
                self._decoder.start_utt()
                self._decoder.process_raw(speech, full_utt=True)
                self._decoder.end_utt()
                best, speech = self._decoder.hyp(), b""
                yield at / RATE, best.hypstr if best else ""


class PlainWhisper(Rival):
    """It does not stream: it is given the whole clip, so it has no delay to measure."""

    name = "Whisper tiny"

    def __init__(self, model):
        import torch
        from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

        logging.set_verbosity_error()
        torch.set_num_threads(1)
        self._processor = WhisperProcessor.from_pretrained("openai/whisper-tiny")
        self._model = WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")

    def _transcribe(self, samples):
        features = self._processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = self._model.generate(features, language="en", max_new_tokens=32)
        yield 0, self._processor.batch_decode(tokens, skip_special_tokens=True)[0]


@cache
def _phrases(model):
    phrases = load_phrases("en")
    lexicon = Lexicon(SpeechModel(model).knows, phrases.name, ())
    texts = [phrases.name, *(one.text for one in sentences(phrases) if one.meaning)]
    return list(listed(lexicon, ((text, 1) for text in texts))[0])
