"""Completes a label with the cards, people and numbers of its clause, and with the context."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from voicemaster.language import intents
from voicemaster.language.context import Context
from voicemaster.language.intents import INTENTS, Slot
from voicemaster.language.meanings import (
    About,
    Chair,
    Count,
    Fix,
    Fixable,
    Meaning,
    Name,
    Pronoun,
    Side,
    Start,
    Steer,
    Topic,
    Was,
    Who,
    parse,
)
from voicemaster.rules.cards import FACTION, Card, Faction, Nation
from voicemaster.rules.moves import DENOUNCE, NAME, Move
from voicemaster.settings.names import MAX_NAME
from voicemaster.understanding import lexicon
from voicemaster.understanding.exact import in_context
from voicemaster.understanding.labels import Gloss
from voicemaster.understanding.lexicon import Token

MOST_UNDONE = 10  # steps in one request


class Word(NamedTuple):
    """A token, with the chance of each role that it may have."""

    token: Token
    value: float = 1
    actor: float = 0
    name: float = 0


Option = tuple[tuple[Meaning, ...], float]  # steps, and their share of the label's chance


def complete(label: str, words: Sequence[Word], text: str, context: Context) -> Iterator[Option]:
    """Nothing, if a slot stays empty."""
    match label:
        case intents.CARD | Gloss.CORRECTION:
            if label == intents.CARD or context.prompt in ("claim", "verdict"):
                yield from (((NAME[card],), share) for card, share in _cards(words))
        case intents.WAS:
            yield from (((Was(card),), share) for card, share in _cards(words))
        case Move.DENOUNCE:
            cards = _cards(words)
            yield from (((DENOUNCE[card],), share) for card, share in cards)
            yield (Move.DENOUNCE,), 1 - sum(share for _, share in cards)
        case Steer.UNDO:
            yield (Steer.UNDO,) * min(_number(words) or 1, MOST_UNDONE), 1
        case Steer.CONCEDE:
            who = _who([one for one in words if one.value > 0.5], Slot.FACTION)
            yield ((Steer.CONCEDE, Side(f"faction:{who}")) if who else (Steer.CONCEDE,)), 1
        case _:
            if meaning := _meaning(label, words, text, context):
                yield (meaning,), 1


def about(question: Meaning, words: Sequence[Word]) -> Meaning:
    if isinstance(question, Topic | Count) and question in INTENTS:
        who = _who(words, INTENTS[question].slots)
        return About(question, who) if who else question
    return question


def pick(words: Sequence[Word], context: Context) -> Meaning | None:
    """The one of her choices that is about the nation or faction named."""
    for slots in (Slot.NATION, Slot.FACTION):
        who = _who(words, slots)
        for choice in context.choices if who else ():
            if who == getattr(choice, "who", getattr(choice, "nation", None)):
                return choice
    return None


def _meaning(label: str, words: Sequence[Word], text: str, context: Context) -> Meaning | None:
    nation = cast(Nation | None, _who(words, Slot.NATION))
    match label:
        case Gloss.TALK | Gloss.UNKNOWN:
            return None
        case Gloss.FIRST | Gloss.SECOND:
            at = int(label == Gloss.SECOND)
            return context.choices[at] if at < len(context.choices) else None
        case Gloss.SAME_QUESTION:
            who, asked = _who(words, Slot.WHO), context.question
            if asked is None or who is None:
                return None
            return About(Count.HANDS if intents.label(asked) == intents.HAND_SIZE else asked, who)
        case intents.FIX | Gloss.TOO_FEW | Gloss.TOO_MANY:
            return _repair(label, words)
        case intents.NAME:
            return _name(words, text, context)
        case intents.HAND_SIZE:
            return parse(label.format(nation=nation)) or about(Count.HANDS, words)
        case intents.SIDE:
            return parse(label.format(faction=_who(words, Slot.FACTION)))
    if label in intents.CHAIR.values():
        return Chair(nation, computer=label == intents.CHAIR[True]) if nation else None
    meaning = parse(label)
    if context.prompt == "over" and meaning is Steer.REDEAL:
        meaning = Start.REMATCH  # "deal them out again"
    return meaning and about(in_context(meaning, context), words)


def _cards(words: Sequence[Word]) -> list[tuple[Card, float]]:
    """Two cards that are both stated share the chance."""
    chances: dict[Card, float] = {}
    for word in words:
        if word.token.word == lexicon.CARD:
            card = Card(word.token.value)
            chances[card] = max(chances.get(card, 0), word.value)
    total = max(1, sum(chances.values()))
    return [(card, chances[card] / total) for card in chances]


def _who(words: Sequence[Word], slots: Slot) -> Who | None:
    """A nation stands for its faction, where only that will do."""
    tokens = [one.token for one in sorted(words, key=lambda one: one.value < 0.5)]
    for token in tokens:
        if token.word == lexicon.FACTION and Slot.FACTION in slots:
            return Faction(token.value)
        if token.word == lexicon.NATION and slots & (Slot.NATION | Slot.FACTION):
            nation = Nation(token.value.split()[0])
            return nation if Slot.NATION in slots else FACTION[nation]
    said = [one.token.value for one in words if one.token.section == "pronouns"]
    said = [one for one in said if one in [*Pronoun]]
    return Pronoun(said[-1]) if said and Slot.PRONOUN in slots else None


def _number(words: Sequence[Word]) -> int | None:
    numbers = [at for at, one in enumerate(words) if one.token.section == "numbers"]
    best = max(numbers, key=lambda at: words[at].value, default=None)
    if best is None or words[best].value < 0.5:
        return None
    values = {at: int(words[at].token.value) for at in numbers}
    for tens in (best - 1, best):  # "twenty one"
        if values.get(tens) in range(20, 100, 10) and values.get(tens + 1) in range(1, 10):
            return values[tens] + values[tens + 1]
    return values[best]


def _repair(label: str, words: Sequence[Word]) -> Fix | None:
    things = {one.token.value for one in words if one.token.section == "counts"}
    things |= {one.token.value for one in words if one.token.word == lexicon.CARD}
    things = things - {"cards"} or things
    if len(things) != 1 or things & {Card.MERCHANDISE, Card.COUNTER_SPY}:
        return None
    what, number = cast(Fixable, things.pop()), _number(words)
    if number is None and any("1" in one.token.marks for one in words):
        number = 1
    who = _who(words, Slot.PRONOUN | (Slot.NATION if what == "cards" else Slot.FACTION))
    if who and label != intents.FIX:
        return Fix(who, what, (number or 1) * (1 if label == Gloss.TOO_FEW else -1), relative=True)
    return Fix(who, what, number) if who and number is not None else None


def _name(words: Sequence[Word], text: str, context: Context) -> Name | None:
    """As it was written, from the likeliest word and those beside it."""
    first = last = max(range(len(words)), key=lambda at: words[at].name)
    while first and words[first - 1].name > 0.5:
        first -= 1
    while last + 1 < len(words) and words[last + 1].name > 0.5:
        last += 1
    name = text[words[first].token.start : words[last].token.end]
    if words[first].name < 0.5 or len(name) > MAX_NAME:
        return None
    nation = cast(Nation | None, _who([*words[:first], *words[last + 1 :]], Slot.NATION))
    asked = context.ordered if context.naming else None
    return Name(nation or asked or Pronoun.ME, name.title() if name.islower() else name)
