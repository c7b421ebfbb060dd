"""Samples in, transcripts out. Each utterance is decoded while it is being said."""

from collections.abc import Callable
from dataclasses import replace

from voicemaster.audio.samples import Samples
from voicemaster.hearing.enhancer import enhance
from voicemaster.hearing.recogniser import Recogniser
from voicemaster.hearing.reranking import reranked
from voicemaster.hearing.segmenter import Segment, Segmenter
from voicemaster.hearing.speakers import Voices
from voicemaster.hearing.speakers.encoder import Encoder
from voicemaster.hearing.transcript import Transcript
from voicemaster.hearing.vad import (
    FLOOR_DB,
    FPS,
    FRAME,
    KEPT,
    LEAD,
    ONSET_DB,
    PAUSE,
    SHORT,
    TAIL,
    VOICE_DB,
    Span,
    around_peak,
    levels_of,
)
from voicemaster.hearing.whisper import Whisper

LONGEST = 8 * FPS  # frames: talk that never stops is cut here
BEST_DB = -29.0  # all speech is brought to this, at which the recogniser hears best


class Transcriber:
    def __init__(
        self,
        recogniser: Recogniser,
        is_wake_word: Callable[[str], bool],
        encoder: Encoder | None = None,
        whisper: Whisper | None = None,
    ) -> None:
        self.recogniser, self._is_wake_word, self._encoder = recogniser, is_wake_word, encoder
        self._whisper, self._segmenter = whisper, Segmenter()
        self._from = self._fed = 0  # the frames of this utterance that the recogniser has
        self._peak, self._gain = 0.0, 1.0  # as judged when the decoding began
        self._woken: int | None = None  # the frame at which to cut, since the wake word was heard

    @property
    def now(self) -> float:
        return self._segmenter.now / FPS

    @property
    def talking(self) -> bool:
        return self._segmenter.span is not None

    def step(self, samples: Samples, voices: Voices) -> Transcript | None:
        """Take STEP samples."""
        segmenter = self._segmenter
        before, segment = segmenter.span, segmenter.step(samples)
        span, now = segmenter.span, segmenter.now
        if segment and not segment.part:
            return self._finish(segment, voices)
        # Start again if what seemed to be the beginning was only a murmur before it.
        blaring = span and self._fed > self._from and span.peak > self._peak + VOICE_DB
        if not (before and span) or span.start - LEAD > self._from + LEAD or blaring:
            self._restart(max(span.start - LEAD, segmenter.earliest) if span else now)
        if segment:
            part = self._enhanced(Transcript(segment, []))
            ended = part and self.now - part.segment.end >= TAIL / FPS  # else the voice goes on
            return self._identified(part, voices) if part and ended else None
        # It takes a few syllables to judge the loudness by.
        if span and now - self._fed >= TAIL and now - span.start >= LEAD:
            self._feed(segmenter.audio(self._fed), span)
            if now >= self._deadline() and (cut := segmenter.close(cut=True)):
                return self._finish(cut, voices)
        return None

    def second_pass(self, first: Transcript) -> Transcript | None:
        """Vosk hears the loudest voice by itself, and Whisper judges what it made of both."""
        enhanced = None if first.segment.part else self._enhanced(first)
        if self._whisper is None:
            return enhanced
        return reranked(self._whisper, self.recogniser.grammar, first, enhanced)

    def reset(self) -> None:
        """Drop the utterance under way, but keep what is known of the room's noise."""
        self._segmenter.reset()
        self._restart(self._segmenter.now)

    def _enhanced(self, heard: Transcript) -> Transcript | None:
        """The loudest voice by itself, if it said a short sentence, and not half of one."""
        segment = heard.segment
        first, last = segment.index(segment.start), segment.index(segment.end)
        sound = enhance(segment.samples, first, last)
        levels = levels_of(sound)
        start, end = around_peak(levels, slice(first // FRAME, last // FRAME))
        origin = segment.now - len(levels) / FPS
        own = replace(segment, start=origin + start / FPS, end=origin + end / FPS, enhanced=levels)
        if end - start > SHORT or heard.is_loud_outside(own):
            return None
        begin = max(start - LEAD, segment.index(segment.earliest) // FRAME)
        recogniser = self.recogniser.spare if self.talking else self.recogniser
        recogniser.feed(sound[begin * FRAME : (end + PAUSE) * FRAME] * _gain(segment))
        return Transcript(own, recogniser.finish(origin + begin / FPS))

    def _deadline(self) -> int:
        """A wake word in the middle of talk is given time for one command, and no more."""
        now = self._segmenter.now
        if self._woken is None and now - self._from > SHORT:
            words = self.recogniser.partial().split()
            if at := [at for at, word in enumerate(words) if self._is_wake_word(word)]:
                self._woken = now + SHORT - FPS if at[0] > 2 else self._from + KEPT
        return min(self._woken or self._from + LONGEST, self._from + KEPT - FPS)

    def _finish(self, segment: Segment, voices: Voices) -> Transcript:
        self._feed(self._segmenter.audio(self._fed), segment)
        hypotheses = self.recogniser.finish(self._from / FPS)
        self._restart(self._segmenter.now)
        return self._identified(Transcript(segment, hypotheses), voices)

    def _identified(self, transcript: Transcript, voices: Voices) -> Transcript:
        if self._encoder is None:
            return transcript
        own = transcript.segment
        voice = self._encoder.embed(own.samples, own.index(own.start), own.index(own.end))
        return replace(transcript, voice=voice, speakers=voices.match(voice))

    def _restart(self, frame: int) -> None:
        self.recogniser.drop()
        self._from, self._fed, self._woken = frame, frame, None

    def _feed(self, samples: Samples, heard: Span | Segment) -> None:
        if self._fed == self._from:
            self._peak, self._gain = heard.peak, _gain(heard)
        self.recogniser.feed(samples * self._gain)
        self._fed = self._segmenter.now


def _gain(heard: Span | Segment) -> float:
    """With next to no noise left, the recogniser takes a short word for silence unless louder."""
    best = BEST_DB - heard.peak
    return 10 ** (max(best, min(best + 2 * ONSET_DB, FLOOR_DB + VOICE_DB - heard.noise)) / 20)
