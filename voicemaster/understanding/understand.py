"""Goes with the old hearing modules."""

from importlib import import_module

from voicemaster.language.context import Context
from voicemaster.understanding.address import after_name
from voicemaster.understanding.parser import is_phrase, parse, warm_up
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.readings import Command, Doubt, Ignored, Reading, Why

__all__ = ["after_name", "is_phrase", "understand", "understand_speech", "warm_up"]


def understand(phrases: Phrasebook, text: str, context: Context, typed: bool = True) -> Reading:
    found = parse(phrases, text, context, typed)
    decision = import_module("voicemaster.listening.policy").decide(found, context, typed)
    best = found.candidates[0] if found.candidates else None
    chance = 1 if not best or best.exact else min(best.chance, 0.9)
    if hasattr(decision, "steps"):
        return Command(decision.steps[0], text, chance)
    if hasattr(decision, "choices"):
        return Doubt(decision.choices, text, chance)
    why = Why.TALK if decision.why == "not_your_call" else Why(decision.why)
    return Ignored(why, text, decision.addressed, decision.meaning, chance)


def understand_speech(phrases: Phrasebook, text: str, context: Context) -> Reading:
    return understand(phrases, text, context, typed=False)
