"""The three things that words can come to."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from voicemaster.language.meanings import Meaning
from voicemaster.rules.cards import Nation


class Why(StrEnum):
    """Why words were ignored."""

    TALK = "talk"
    QUESTION = "question"
    DENIAL = "denial"
    NEEDS_NAME = "needs_name"
    NOT_NOW = "not_now"  # a command, but for another prompt
    NOT_YOUR_CALL = "not_your_call"  # by its voice, or by whom it names
    OWN_VOICE = "own_voice"


@dataclass(frozen=True, kw_only=True)
class _Heard:
    text: str = ""
    speaker: tuple[Nation, ...] = ()  # those that the voice holds, if she is sure of it
    voice: Any = field(default=None, repr=False, compare=False)  # its embedding


@dataclass(frozen=True)
class Act(_Heard):
    steps: tuple[Meaning, ...]  # each answers the prompt that the one before opens
    left: tuple[Meaning, ...] = ()  # further steps, which do not
    relayed: bool = False  # it names who decided, so it may be in any voice
    late: bool = False  # "we forgot to tell you…"
    by_suit: bool = False  # a card was given by its suit
    instead: bool = False  # it corrects the act before, whose prompt is still open


@dataclass(frozen=True)
class Ask(_Heard):
    """Nearly one command, or any of several. The likeliest comes first."""

    choices: tuple[Meaning, ...]
    other_voice: bool = False  # the words were clear, but may not have been the responder's


@dataclass(frozen=True)
class Ignore(_Heard):
    why: Why
    addressed: bool = False  # she owes an answer
    meaning: Meaning | None = None  # what it would have meant at another time, or from another


Decision = Act | Ask | Ignore
