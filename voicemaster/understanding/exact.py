"""Matches words with the set phrases: the whole text, give or take her name and a filler."""

from collections.abc import Iterator

from voicemaster.language.context import Context
from voicemaster.language.intents import is_harmless
from voicemaster.language.meanings import Meaning, Reply, Start, Steer
from voicemaster.rules.moves import NAMINGS, VERDICTS, Move
from voicemaster.understanding.address import after_name
from voicemaster.understanding.parse import Address, Candidate, Parse, Stance
from voicemaster.understanding.phrases import Phrase, Phrasebook
from voicemaster.understanding.tokens import QUESTION_MARK, Words, split

_LONGEST = 16  # words in a phrase with all its fillers


def match(phrases: Phrasebook, text: str, context: Context, typed: bool) -> Parse | None:
    """None if the words are no phrase."""
    rest = after_name(phrases, words := split(text))
    said, for_her = (words, typed) if rest is None else (rest, True)
    address = Address.FIRST if rest is not None else Address.NONE
    asked, span = bool(QUESTION_MARK.search(text)), (0, len(text.split()))

    def only(meaning: Meaning) -> Parse:
        return Parse(text, (Candidate((meaning,), 1, span, exact=True),), address)

    if rest is not None and Reply.WAKE in context.answers:
        return only(Reply.WAKE)
    if not said:
        return Parse(text, address=address)
    objects = context.window or (for_her and context.prompt == "reveal")
    objection = said in phrases.expressions["objections"] or (typed and said == ("no",))  # the id
    if objects and objection and not asked and context.prompt != "confirm":
        return only(Steer.UNDO)
    for core in _cores(phrases, said, for_her) if len(said) <= _LONGEST else ():
        found = [
            phrase
            for phrase in phrases.table.get("".join(core), ())
            if phrase.prompt in (None, context.prompt) and (typed or phrase.share)
        ]
        if not found:
            continue
        if not address and phrases.expressions["name"].closing(words):
            address = Address.LAST
        found = [one for one in found if not asked or one.asks or is_harmless(one.meaning)]
        if not found:
            return Parse(text, address=address, stance=Stance.ASKED)
        best = _best(found, context)
        # After a claim, "it's weapons" is the sender insisting or the responder guessing.
        insists = context.prompt == "verdict" and best[0][0] in NAMINGS and found[0].share > 0
        insists = insists and core not in phrases.card_names
        candidates = (
            Candidate((meaning,), 1 / len(best), span, exact=True, shared=insists or shared)
            for meaning, shared in best
        )
        return Parse(text, tuple(candidates), address)
    return None


def in_context(meaning: Meaning, context: Context) -> Meaning:
    """What it comes to, after what she has just said."""
    answers = context.answers
    if meaning is Start.REMATCH and meaning not in answers:
        return Start.NEW_GAME
    if meaning is not Reply.YES or meaning in answers:
        return meaning
    if context.advised:
        return Reply.FOLLOW
    if context.prompt == "claim" and Reply.NO in answers:  # her question is "Counter Spy?"
        return Move.COUNTER_SPY
    return Move.DONE if context.prompt in ("lesson", "order", "lay") else meaning


def _best(found: list[Phrase], context: Context) -> list[tuple[Meaning, bool]]:
    """The meaning that suits the prompt, and whether others say it too. Rarely, two."""
    options = []
    for phrase in found:
        meaning = in_context(phrase.meaning, context)
        if phrase.named and meaning is Move.COUNTER_SPY:
            meaning = phrase.meaning  # a mere "okay" does not own up to one
        nods = phrase.meaning is Reply.YES and meaning is Reply.FOLLOW
        rank = not context.takes(meaning), meaning not in context.answers, phrase.named
        options.append(((*rank, not phrase.prompt), meaning, phrase.named or nods))
    _, best, shared = min(options, key=lambda one: one[0])
    # "I trust you" may be said to the sender, or to her.
    meanings = {one for _, one, _ in options}
    if context.advised and Reply.FOLLOW in meanings and (verdicts := meanings & {*VERDICTS}):
        return [(one, False) for one in sorted({*verdicts, context.advised}, key=str)]
    return [(best, shared)]


def _cores(phrases: Phrasebook, words: Words, for_her: bool) -> Iterator[Words]:
    """The words, then the same with more and more fillers taken off."""
    lists = phrases.expressions
    while words:
        core = words
        while core:
            yield core
            if not (length := lists["after"].closing(core) or lists["name"].closing(core)):
                break
            core = core[:-length]
        # With no name, "please pass" is the sender's plea.
        length = lists["before"].opening(words) or (for_her and lists["after"].opening(words))
        words = words[length:] if length else ()
