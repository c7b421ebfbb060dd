"""Decides on words that are certain: a typed line, or an utterance that was written down."""

from voicemaster.language.context import Context
from voicemaster.listening.decision import Act, Ask, Decision, Ignore, Why
from voicemaster.listening.policy import decide
from voicemaster.understanding.parser import parse
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.readings import Command, Doubt, Reading


def decide_typed(phrases: Phrasebook, text: str, context: Context) -> Decision:
    return decide(parse(phrases, text, context, typed=True), context, typed=True)


def decide_spoken(phrases: Phrasebook, text: str, context: Context) -> Decision:
    return decide(parse(phrases, text, context), context)


def of_reading(reading: Reading) -> Decision:
    if isinstance(reading, Command):
        return Act((reading.meaning,), text=reading.text)
    if isinstance(reading, Doubt):
        return Ask(reading.meanings, text=reading.text)
    return Ignore(Why(reading.why), reading.addressed, reading.meaning, text=reading.text)
