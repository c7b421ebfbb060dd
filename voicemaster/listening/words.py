"""Decides on words that are certain: a typed line, or an utterance that was written down."""

from voicemaster.language.context import Context
from voicemaster.listening.decision import Decision
from voicemaster.listening.policy import decide
from voicemaster.understanding.parser import parse
from voicemaster.understanding.phrases import Phrasebook


def decide_typed(phrases: Phrasebook, text: str, context: Context) -> Decision:
    return decide(parse(phrases, text, context, typed=True), context, typed=True)


def decide_spoken(phrases: Phrasebook, text: str, context: Context) -> Decision:
    return decide(parse(phrases, text, context), context)
