"""Vosk: a checked model, and a recogniser that gives the n-best words of an utterance."""

import contextlib
import json
import re
import tempfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from voicemaster.audio.samples import RATE, Samples
from voicemaster.hearing.grammar import Grammar
from voicemaster.hearing.transcript import Hypothesis, Word
from voicemaster.models.vosk_check import check_model, unloadable
from voicemaster.system.errors import BadInput

N_BEST = 24
RENEW_AFTER = 300 * RATE  # samples: a Vosk recogniser grows for as long as it lives
_SETTINGS = {
    # Vosk's models keep only hypotheses within 2 of the best, too few to measure a doubt by. Fewer
    # paths and longer chunks of sound pay for that, and lose nothing.
    "conf/model.conf": "--lattice-beam=6\n--beam=11\n--max-active=1500\n--frames-per-chunk=51",
    # Vosk adds random noise to what it hears. Ours is seeded, so one sound gets one answer.
    "conf/mfcc.conf": "--dither=0",
}


class SpeechModel:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        vosk = _vosk()
        check_model(folder)
        try:
            with _with_our_settings(folder) as path:
                self._model = vosk.Model(str(path))
        except Exception:  # Vosk raises nothing narrower
            raise unloadable(folder) from None

    @property
    def identity(self) -> str:
        """It differs for a model with other words."""
        return f"{self.folder.resolve()} {(self.folder / 'graph/Gr.fst').stat().st_size}"

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def recogniser(self, grammar: str) -> Any:
        try:
            return _vosk().KaldiRecognizer(self._model, RATE, grammar)
        except Exception:
            raise unloadable(self.folder) from None


class Recogniser:
    """Decodes one utterance at a time. Use it from one thread."""

    def __init__(self, model: SpeechModel, grammar: Grammar) -> None:
        self._model, self.grammar = model, grammar
        self._dither = np.random.default_rng(0).standard_normal(RATE)
        self._fed = self._start = 0  # samples: in all, and before this utterance
        self._renew()

    @cached_property
    def spare(self) -> "Recogniser":
        """For other sound, while this one is in the middle of an utterance."""
        return Recogniser(self._model, self.grammar)

    def feed(self, samples: Samples) -> None:
        dither = self._dither.take(self._fed - self._start + np.arange(len(samples)), mode="wrap")
        pcm = np.rint(np.clip(samples, -1, 1) * 32_760 + dither).astype(np.int16)
        self._vosk.AcceptWaveform(pcm.tobytes())
        self._fed += len(pcm)

    def partial(self) -> str:
        """The best words yet, which lag the audio by a word or so."""
        return str(json.loads(self._vosk.PartialResult()).get("partial", ""))

    def drop(self) -> None:
        self.finish(n_best=1)

    def finish(self, began: float = 0, n_best: int = N_BEST) -> list[Hypothesis]:
        """End the utterance, whose first sample was at `began` seconds. The best comes first."""
        if self._fed == self._start:
            return []
        self._vosk.SetMaxAlternatives(n_best)
        # A locale with decimal commas leaks into Vosk's numbers.
        text = re.sub(r"(?<=\d),(?=\d)", ".", self._vosk.FinalResult())
        shift = began - self._start / RATE
        self._start = self._fed
        if self._fed > RENEW_AFTER:
            self._renew()
        return [self._hypothesis(one, shift) for one in json.loads(text).get("alternatives", ())]

    def _hypothesis(self, found: dict[str, Any], shift: float) -> Hypothesis:
        words = tuple(
            Word(word["word"], word["start"] + shift, word["end"] + shift)
            for word in found.get("result", ())
        )
        return self.grammar.hypothesis(words, found["confidence"])

    def _renew(self) -> None:
        self._vosk = self._model.recogniser(self.grammar.json())
        self._vosk.SetWords(True)
        self._fed = self._start = 0


def _vosk() -> ModuleType:
    try:
        import vosk
    except (ImportError, OSError) as error:
        remedy = "Run ./scripts/play, which installs it; on a Raspberry Pi it needs libatomic1."
        raise BadInput("vosk", f"cannot be loaded ({error})", remedy) from None
    vosk.SetLogLevel(-4)
    module: ModuleType = vosk
    return module


@contextlib.contextmanager
def _with_our_settings(folder: Path) -> Iterator[Path]:
    """Vosk reads its settings only from the model's folder: show it one made of links."""
    with contextlib.ExitStack() as stack:
        try:
            view = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="voicemaster-")))
            (view / "conf").mkdir()
            for path in (*folder.iterdir(), *(folder / "conf").iterdir()):
                name = path.relative_to(folder)
                if name.as_posix() not in ("conf", *_SETTINGS):
                    (view / name).symlink_to(path.resolve(), path.is_dir())
            for file, ours in _SETTINGS.items():
                (view / file).write_bytes((folder / file).read_bytes() + f"\n{ours}\n".encode())
        except OSError:
            view = folder  # Windows may forbid links: she then hears as well, but doubts less
        yield view
