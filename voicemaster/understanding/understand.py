"""Words and a context come to a command, a doubt or nothing.

Set phrases come first, then their typos, then the classifier. A wrong move costs more than a
missed one, so between sure and nothing she asks.
"""

from dataclasses import replace

from voicemaster.language.context import Context
from voicemaster.language.meanings import MAX_TYPED, Reply, parse
from voicemaster.understanding.address import Address, address, after_name
from voicemaster.understanding.clauses import why_not
from voicemaster.understanding.matching import is_harmless, match, match_typos
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.readings import Command, Doubt, Ignored, Reading, Why
from voicemaster.understanding.spelling import corrections, is_real
from voicemaster.understanding.words import respell, split

__all__ = ["after_name", "is_phrase", "understand", "understand_speech", "warm_up"]
_YES_OR_NO = 3  # words in one that leads a sentence


def understand(phrases: Phrasebook, text: str, context: Context) -> Reading:
    """Read a typed line. It needs no name, and typos are forgiven."""
    if len(text) > MAX_TYPED:
        return Ignored(Why.TALK, text[:MAX_TYPED])
    # A meaning's id: scripts never wait for the table to be built.
    if (meaning := parse(text.strip().lower())) and context.takes(meaning):
        return Command(meaning, text)
    return _read(phrases, text, context, typed=True)


def understand_speech(phrases: Phrasebook, text: str, context: Context) -> Reading:
    """Read one utterance, in which a comma stands for a pause."""
    if len(text) > MAX_TYPED:
        return Ignored(Why.TALK, text)
    return _read(phrases, text, context, typed=False)


def is_phrase(phrases: Phrasebook, text: str, context: Context) -> bool:
    """Whether the whole text, said to her, is a set phrase that counts now."""
    named = f"{phrases.words['name'].written[0]} {text}"
    return isinstance(match(phrases, named, split(named), context, typed=False), Command)


def warm_up(phrases: Phrasebook) -> None:
    """Load all that the first typed answer would wait for."""
    is_real("", phrases.dictionaries)
    understand(phrases, "x y", Context("call"))


def _read(phrases: Phrasebook, text: str, context: Context, typed: bool) -> Reading:
    if context.under:
        return _read_over_doubt(phrases, text, context, context.under, typed)
    words = split(text)
    rest = after_name(phrases, words)
    if rest is not None and Reply.WAKE in context.answers:
        return Command(Reply.WAKE, text)
    reading = match(phrases, text, words, context, typed) or _read_freely(
        phrases, text, context, typed
    )
    if isinstance(reading, Ignored) and rest is not None:
        if reading.meaning is None and address(phrases, text)[0] is Address.ABOUT:
            return replace(reading, why=Why.TALK)
        return replace(reading, addressed=True)
    return reading


def _read_over_doubt(
    phrases: Phrasebook, text: str, context: Context, under: Context, typed: bool
) -> Reading:
    """After "Did you say…?", words that are no yes or no count just as they would beneath."""
    asking = replace(context, under=None)
    words = split(text)
    reply = match(phrases, text, words, asking, typed)
    if isinstance(reply, Command) and isinstance(reply.meaning, Reply):
        return reply
    beneath = _read(phrases, text, under, typed)
    rest = after_name(phrases, words)
    said, name = (words, ()) if rest is None else (rest, words[: len(words) - len(rest)])
    for length in range(min(_YES_OR_NO, len(said) - 1), 0, -1):
        reply = match(phrases, text, name + said[:length], asking, typed)
        if not (isinstance(reply, Command) and isinstance(reply.meaning, Reply)):
            continue
        # "No, I said pass" is a pass, but "no capture" is only a no.
        more = phrases.words["polite"].remove(said[length:])
        meant = _read(phrases, " ".join(name + more), under, typed)
        plain = reply.meaning is Reply.YES or more != said[length:] or isinstance(beneath, Command)
        if isinstance(meant, Command) and plain and not is_harmless(meant.meaning):
            agrees = reply.meaning is Reply.YES and meant.meaning == context.doubted
            return reply if agrees else replace(meant, text=text)
        if isinstance(meant, Doubt) or getattr(meant, "meaning", None):
            return reply
    if isinstance(beneath, Command) and not is_harmless(beneath.meaning):
        return beneath
    reply = _read(phrases, text, asking, typed)
    return reply if isinstance(reply, Command) and isinstance(reply.meaning, Reply) else beneath


def _read_freely(phrases: Phrasebook, text: str, context: Context, typed: bool) -> Reading:
    # These import numpy, which set phrases do without.
    from voicemaster.understanding.classifier import load
    from voicemaster.understanding.gist import Sentence
    from voicemaster.understanding.judging import judge

    classifier, spelt = load(phrases), text
    if typed:
        sound = classifier.words if classifier else frozenset()
        if reading := match_typos(phrases, text, split(text), context, sound):
            return reading
        spelt = respell(text, lambda word: word if word in sound else _mended(phrases, word))
    if classifier is None:
        return Ignored(why_not(phrases, spelt), text)
    return replace(judge(Sentence(phrases, classifier, spelt), context, typed), text=text)


def _mended(phrases: Phrasebook, word: str) -> str:
    return (corrections(word, phrases.vocabulary, phrases.dictionaries) or [word])[0]
