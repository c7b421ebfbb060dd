"""What a sentence may mean when it is no set phrase: the classifier's word, within safeguards.

Alone, the classifier takes "Interesting." for a capture. So whatever changes anything also needs
one of its key words, not denied; and an answer needs it stated, not asked, hedged or supposed.
"""

import math
import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from voicemaster.language.context import Context
from voicemaster.language.meanings import Dial, Meaning, Reply, Start, Steer
from voicemaster.rules.cards import Card
from voicemaster.rules.moves import NAME, NAMINGS, VERDICTS, Move
from voicemaster.understanding import slots
from voicemaster.understanding.address import Address, address
from voicemaster.understanding.classifier import Classifier
from voicemaster.understanding.clauses import Clause, clauses, denied, unstated, why_not
from voicemaster.understanding.examples import CARD, MOVES, Kind, label
from voicemaster.understanding.matching import is_harmless
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.readings import Why

# The score from which she is sure, by what a mistake would cost.
ANSWER = 0.0
CLAIM = -0.15  # senders act their part, and she reads it back
OWNING_UP = 0.6  # yes and no are everywhere in the banter around "Counter Spy?"
PLAIN_ANSWER = -0.4  # to a question of hers that is no part of a turn
REQUEST = 0.0
GRAVE = 0.35  # a request that upsets the table, and that she carries out with no question
QUESTION = -0.6
REMARK = 0.1  # a question that is not put as one: "I don't get reputation"
DOUBT = 0.3  # this far under, she asks

CLAUSE = 0.175  # the weight of the clause with the key word, beside the whole sentence
NOVELTY = 6  # unusual pairs of words that can count against that clause
TYPED_QUESTION = 0.6  # taken off the score of table talk
RUNNERS_UP = 3  # labels that are tried, beside the prompt's answers
UNHEARD = "unk"  # the recogniser's word for what it missed, which may have been "don't"

_ELISION = re.compile(r"\w['’]\w")
_REQUESTS = frozenset({*Steer, *Start, *Dial, Reply.SKIP})
_GRAVE = (Steer.QUIT, Steer.REDEAL, Steer.LAST_GAME, Steer.UNDO_TURN)
# A sentence that holds a verdict is that verdict, and one that holds a claim is no mere "no".
_FIRST: dict[str, tuple[Move, ...]] = {"verdict": VERDICTS, "claim": NAMINGS}


class Gist(NamedTuple):
    meanings: tuple[Meaning, ...]  # several if the words name several
    score: float
    bar: float  # the score that makes it sure
    shared: bool = False  # the sender or an ally could have said it too

    @property
    def lead(self) -> float:
        return self.score - self.bar

    @property
    def confidence(self) -> float:
        return 1 / (1 + math.exp(-4 * self.lead))


class Sentence:
    def __init__(self, phrases: Phrasebook, classifier: Classifier, text: str) -> None:
        self._phrases, self._classifier = phrases, classifier
        self.address, self._words = address(phrases, text)
        self.why = why_not(phrases, text)
        self._called = self.address in (Address.FIRST, Address.LATER)
        self._clauses = tuple(dict.fromkeys(clauses(phrases, text)))
        self._listed = classifier.listed_under(self._words)
        self._scores = classifier.scores(self._words) | dict.fromkeys(self._listed, 1.0)
        self._one_word = len(self._words) - len(_ELISION.findall(text)) <= 1

    def gists(self, context: Context, typed: bool) -> list[Gist]:
        """Whether or not they count now. The likeliest comes first."""
        if self._listed == [Kind.UNKNOWN] or (self._listed == [Kind.TALK] and not self._called):
            return []
        scores, asked = self._scores, {label(meaning) for meaning in context.answers}
        tried = asked | {Kind.CORRECTION}
        found = [gist for name in sorted(tried) for gist in self._read(name, context)]
        first = _FIRST.get(context.prompt, ())
        found = [one for one in found if one.meanings[0] in first and one.lead > -DOUBT] or found
        talk = scores[Kind.TALK] - TYPED_QUESTION * (typed and self.why is Why.QUESTION)
        rest = max(scores[Kind.UNKNOWN], -math.inf if self._called else talk)
        found = [one for one in found if one.score > rest or not is_harmless(one.meanings[0])]
        for name in sorted(scores, key=scores.__getitem__, reverse=True)[:RUNNERS_UP]:
            if name not in tried and scores[name] > rest:
                found += self._read(name, context)
        return sorted(found, key=lambda gist: -gist.score)

    def _read(self, name: str, context: Context) -> Iterator[Gist]:
        if name in (CARD, Kind.CORRECTION):
            if (name == Kind.CORRECTION) == (context.prompt == "verdict"):
                yield from self._card(name, context.prompt)
        elif self._one_word and name not in self._listed:
            return  # too little to go by
        elif is_harmless(name):
            asks = self.why is Why.QUESTION or (self._called and self.why is not Why.DENIAL)
            if meanings := slots.complete(self._phrases, name, self._clauses):
                yield Gist(meanings[:1], self._scores[name], QUESTION if asks else REMARK)
        elif keyed := self._keyed(name):
            yield from self._act(name, keyed, context)

    def _act(self, name: str, keyed: list[Clause], context: Context) -> Iterator[Gist]:
        lists = self._phrases.words
        if name in VERDICTS and lists["pleas"].within(self._words):
            return
        if name == Move.DENOUNCE and slots.nearly_a_card(self._phrases, self._words):
            return
        if meanings := slots.complete(self._phrases, name, self._clauses):
            shared = name in VERDICTS and all(
                lists["guesses"].within(one.words) or lists["shared"].within(one.words)
                for one in keyed
            )
            yield Gist(meanings, self._score(name, keyed), _bar(name, context), shared)

    def _card(self, name: str, prompt: str) -> Iterator[Gist]:
        phrases = self._phrases
        stated = [
            one
            for one in slots.cards(phrases, self._clauses)
            if not unstated(phrases, one.clause, one.span)
            # "Which card do you denounce?" asks for a guess.
            and (prompt == "denounce" or not phrases.words["guesses"].within(one.clause.words))
        ]
        if not stated or (name == Kind.CORRECTION and not self._keyed(name)):
            return
        named = dict.fromkeys(Card(one.value) for one in stated)
        cards = sorted(named, key=lambda card: card is Card.COUNTER_SPY)
        # A Counter Spy ends the turn, so it needs a plain statement. So does a mere nickname.
        acted = cards[0] is not Card.COUNTER_SPY and phrases.names["cards"].within(self._words)
        bar = CLAIM if prompt == "claim" and acted else ANSWER
        score = self._score(name, [one.clause for one in stated])
        yield Gist(tuple(NAME[card] for card in cards), score, bar)

    def _keyed(self, name: str) -> list[Clause]:
        """The clauses that hold a key word of this label, and stand by it."""
        # A request may be put as a question or a wish: "can we take a break?".
        request = name in _REQUESTS or name.startswith("chair:")
        if name in self._listed and (request or not any(one.why for one in self._clauses)):
            return [Clause(self._words, None)]
        keys = self._classifier.keys.get(name)
        against = denied if request or name == Kind.FIX else unstated  # "Blue should have two"
        return [
            clause
            for clause in self._clauses
            if keys and UNHEARD not in clause.words and (request or not clause.why)
            if (spans := [*keys.find(clause.words)])
            if not any(against(self._phrases, clause, span) for span in spans)
        ]

    def _score(self, name: str, keyed: list[Clause]) -> float:
        """A move must stand above talk, and be put much as its examples are.

        "I regret that capture" has the key word, among pairs of words that no capture has.
        """
        classifier, scores = self._classifier, self._scores
        if name in self._listed or name not in MOVES:
            return scores[name]
        if self._clauses[0].why is Why.QUESTION:  # "You don't believe me? It's weapons!"
            answer = dropwhile(lambda one: one.why is Why.QUESTION, self._clauses)
            scores = classifier.scores(tuple(word for one in answer for word in one.words))
        clause = max(
            classifier.scores(one.words)[name] - min(NOVELTY, classifier.novelty(one.words, name))
            for one in keyed
        )
        return (scores[name] - scores[Kind.TALK]) / 2 + CLAUSE * clause


def _bar(name: str, context: Context) -> float:
    if name in _GRAVE:
        return GRAVE
    if context.prompt == "claim" and name in (Reply.YES, Reply.NO):
        return OWNING_UP
    if context.prompt in ("people", "deck", "faction") and name in map(label, context.answers):
        return PLAIN_ANSWER
    return ANSWER if name in MOVES else REQUEST
