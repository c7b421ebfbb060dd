"""Settles on one reading of a sentence, from what it may mean and whom it was said to."""

from voicemaster.language.context import Context
from voicemaster.language.meanings import Courtesy, Deck, Meaning, People, Reply, Side
from voicemaster.rules.moves import CARD_OF, Move
from voicemaster.understanding.address import Address
from voicemaster.understanding.gist import DOUBT, Gist, Sentence
from voicemaster.understanding.matching import at_prompt, is_harmless, needs_name
from voicemaster.understanding.readings import Command, Doubt, Ignored, Reading, Why

UNMISTAKABLE = 0.7  # the lead that a question needs, when it begins like talk about her


def judge(sentence: Sentence, context: Context, typed: bool) -> Reading:
    """The reading has no text."""
    address, asks = sentence.address, sentence.why is Why.QUESTION
    gists = [
        gist._replace(meanings=tuple(at_prompt(one, context) for one in gist.meanings))
        for gist in sentence.gists(context, typed)
        if address is not Address.ABOUT or gist.lead >= UNMISTAKABLE
    ]
    for gist in sorted(gists, key=lambda one: _rank(one, context, asks)):
        harmless = is_harmless(gist.meanings[0])
        named = address is not Address.NONE and (harmless or address is not Address.LATER)
        if gist.lead > -DOUBT and (reading := _read(gist, gists, context, typed or named)):
            return reading
    confidence = 1 - max((one.confidence for one in gists), default=0)
    return Ignored(sentence.why, addressed=address is Address.FIRST, confidence=confidence)


def _rank(gist: Gist, context: Context, asks: bool) -> int:
    """What answers her comes first; even in doubt it beats a topic, unless the words ask."""
    meaning, sure = gist.meanings[0], gist.lead >= 0
    if not context.takes(meaning):
        return 4
    if isinstance(meaning, Move | Deck | People | Side):
        # At an order, the card that is put back says more than "done".
        return (0 if meaning is Move.DONE else -1) if sure else 2
    if not sure:
        return 4
    if isinstance(meaning, Courtesy) or (is_harmless(meaning) and not asks):
        return 3
    return 1


def _read(gist: Gist, gists: list[Gist], context: Context, for_her: bool) -> Reading | None:
    """None if there is nothing to say of it."""
    meanings, sure, confidence = gist.meanings, gist.lead >= 0, gist.confidence
    meaning = meanings[0]
    if not context.takes(meaning):
        # She tells a table that it is ahead of her only for a set phrase.
        if sure and (for_her or meaning is Move.DONE):
            return Ignored(Why.NOT_NOW, meaning=meaning, confidence=confidence)
        return None
    if not for_her and (is_harmless(meaning) or needs_name(meaning, context)):
        if not sure:
            return None
        if meaning in context.answers and isinstance(meaning, Move) and not context.strict:
            return Doubt(meanings, confidence=confidence)  # a correction of the claim
        return Ignored(Why.NEEDS_NAME, meaning=meaning, confidence=confidence)
    if is_harmless(meaning):
        return Command(meaning, confidence=confidence) if sure else None
    meanings += _rivals(meaning, gists, context)
    if sure and len(meanings) == 1 and (for_her or not gist.shared):
        return Command(meaning, confidence=confidence)
    # She does not question the answer to a question.
    return None if isinstance(meaning, Reply) else Doubt(meanings, confidence=confidence)


def _rivals(meaning: Meaning, gists: list[Gist], context: Context) -> tuple[Meaning, ...]:
    """Other moves that the sentence makes as surely: "I pass, I capture"."""
    if not isinstance(meaning, Move):
        return ()
    sure = (gist.meanings[0] for gist in gists if gist.lead >= 0)
    moves = (one for one in sure if isinstance(one, Move) and one in context.answers)
    # "Done, it's weapons" and "I denounce weapons" each say one thing twice.
    same = (CARD_OF.get(meaning, meaning), Move.DONE)
    return tuple(
        one for one in moves if meaning is not Move.DONE and CARD_OF.get(one, one) not in same
    )
