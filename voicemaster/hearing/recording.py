"""Plays a recording to a listener, as a microphone would."""

from collections.abc import Iterable, Iterator

from voicemaster.audio.samples import RATE, Samples
from voicemaster.hearing.endpointing import STEP
from voicemaster.hearing.listener import Listener
from voicemaster.language.context import Context
from voicemaster.understanding.readings import Reading


def listen_to(
    listener: Listener, blocks: Iterable[Samples], context: Context
) -> Iterator[tuple[float, Reading]]:
    """Each reading, with the seconds of audio that had been fed in when it was decided."""
    fed = 0
    for block in blocks:
        while len(block):
            step, block = block[: STEP - fed % STEP], block[STEP - fed % STEP :]
            fed += len(step)
            for reading in listener.feed(step, context):
                yield fed / RATE, reading
    for reading in listener.finish(context):
        yield fed / RATE, reading
