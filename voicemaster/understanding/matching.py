"""Matches words with the set phrases: the whole text, give or take her name and a filler."""

from collections.abc import Iterator
from itertools import islice, product

from voicemaster.language.context import Context
from voicemaster.language.meanings import (
    Count,
    Courtesy,
    Meaning,
    Query,
    Reply,
    Start,
    Steer,
    Topic,
)
from voicemaster.rules.moves import VERDICTS, Move
from voicemaster.understanding.address import after_name
from voicemaster.understanding.phrases import Phrase, Phrasebook
from voicemaster.understanding.readings import Command, Doubt, Ignored, Reading, Why
from voicemaster.understanding.spelling import corrections
from voicemaster.understanding.words import QUESTION_MARK, Words

_LONGEST = 16  # words in a phrase with all its fillers
_GUESSES = 200  # spellings tried for one line
_HARMLESS = frozenset({*Query, *Topic, *Count, *Courtesy, "score:{nation}"})


def is_harmless(meaning: object) -> bool:
    """Such a meaning, or label, changes nothing. So it may be put as a question."""
    return meaning in _HARMLESS


def match(
    phrases: Phrasebook, text: str, words: Words, context: Context, typed: bool
) -> Reading | None:
    """None if the words are no phrase."""
    if len(words) > _LONGEST:
        return None
    rest = after_name(phrases, words)
    for_her = typed or rest is not None
    said = words if rest is None else rest
    asked = bool(QUESTION_MARK.search(text))
    objects = context.window or (for_her and context.prompt == "reveal")
    objection = said in phrases.words["objections"] or (typed and said == ("no",))  # the id
    if objects and objection and not asked and context.prompt != "confirm":
        if context.strict and not for_her:
            return Ignored(Why.NEEDS_NAME, text, meaning=Steer.UNDO)
        return Command(Steer.UNDO, text)
    for core in _cores(phrases, said, for_her):
        found = [
            phrase
            for phrase in phrases.table.get("".join(core), ())
            if phrase.prompt in (None, context.prompt) and (typed or phrase.share)
        ]
        if found and asked:
            found = [phrase for phrase in found if phrase.asks or is_harmless(phrase.meaning)]
            if not found:
                return Ignored(Why.QUESTION, text)
        if not found:
            continue
        # After a claim, "it's weapons" is the sender insisting or the responder guessing.
        insists = context.prompt == "verdict" and str(found[0].meaning).startswith("card:")
        if insists and rest is None and core not in phrases.names["nicknames"] and found[0].share:
            return Ignored(Why.NEEDS_NAME, text, meaning=found[0].meaning)
        # "What's the score, Genevieve?" is for her too, and can do no harm.
        closes = phrases.words["name"].closing(words) and is_harmless(found[0].meaning)
        return _judge(found, text, context, for_her or bool(closes))
    return None


def match_typos(
    phrases: Phrasebook, text: str, words: Words, context: Context, sound: frozenset[str]
) -> Reading | None:
    """`sound` holds words that need no looking up."""
    if len(words) > _LONGEST:
        return None
    options = [
        [word]
        if word in sound
        else [word, *corrections(word, phrases.vocabulary, phrases.dictionaries)]
        for word in words
    ]
    guesses = [*islice(product(*options), 1, _GUESSES)]
    # A typo in words run together: "counterspu".
    if len(words) == 1 and len(words[0]) > 8 and words[0] not in sound:
        guesses += [(one,) for one in corrections(words[0], [*phrases.table], phrases.dictionaries)]
    readings = [match(phrases, text, guess, context, typed=True) for guess in guesses]
    meanings = tuple(dict.fromkeys(one.meaning for one in readings if isinstance(one, Command)))
    if meanings:
        return Command(meanings[0], text) if len(meanings) == 1 else Doubt(meanings, text)
    return next(filter(None, readings), None)


def needs_name(meaning: Meaning, context: Context) -> bool:
    """Whether, spoken, it counts only after her name, however it is put."""
    replaces_claim = context.prompt == "verdict" and str(meaning).startswith("card:")
    return context.strict or replaces_claim or meaning not in context.answers


def at_prompt(meaning: Meaning, context: Context) -> Meaning:
    if meaning is Start.REMATCH and meaning not in context.answers:
        return Start.NEW_GAME
    # At a claim, her question is "Counter Spy?".
    asked = context.prompt == "claim" and Reply.NO in context.answers
    return Move.COUNTER_SPY if asked and meaning is Reply.YES else meaning


def _cores(phrases: Phrasebook, words: Words, for_her: bool) -> Iterator[Words]:
    """The words, then the same with more and more fillers taken off."""
    lists = phrases.words
    while words:
        core = words
        while core:
            yield core
            if not (length := lists["after"].closing(core) or lists["name"].closing(core)):
                break
            core = core[:-length]
        length = lists["before"].opening(words) or (for_her and lists["polite"].opening(words))
        words = words[length:] if length else ()


def _judge(found: list[Phrase], text: str, context: Context, for_her: bool) -> Reading:
    # A mere "okay" does not own up to a Counter Spy.
    found = [
        one if one.named else one._replace(meaning=at_prompt(one.meaning, context)) for one in found
    ]
    open_now = [phrase for phrase in found if context.takes(phrase.meaning)]
    if not open_now:
        return Ignored(Why.NOT_NOW, text, meaning=found[0].meaning)
    # Where words have two meanings, the one that answers the prompt wins.
    phrase = min(
        open_now, key=lambda one: (one.meaning not in context.answers, one.named, not one.prompt)
    )
    if for_her or not (phrase.named or needs_name(phrase.meaning, context)):
        return Command(phrase.meaning, text)
    if phrase.meaning in VERDICTS and not context.strict:  # it may be the sender, or an ally
        return Doubt((phrase.meaning,), text)
    return Ignored(Why.NEEDS_NAME, text, meaning=phrase.meaning)
