"""Reads words that are no set phrase. Here, and nowhere else, a clause gets its stance.

Each tagger finds the clauses and what was taken back. It and the classifier then each score a
clause, and one that is asked, denied, supposed or reported scores as talk.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from voicemaster.language.context import Context
from voicemaster.language.intents import CARD, INTENTS, Risk, intent_of, label
from voicemaster.language.meanings import Meaning, People, Reply, Side, Start
from voicemaster.rules.cards import Nation
from voicemaster.rules.moves import CALLS, NAMINGS, VERDICTS, Move
from voicemaster.understanding import slots
from voicemaster.understanding.address import address
from voicemaster.understanding.classifier import Classifier
from voicemaster.understanding.labels import LABELS, Cue, Gloss
from voicemaster.understanding.lexicon import HER, NATION, PAUSE, QUESTION, Token
from voicemaster.understanding.parse import Candidate, Parse, Stance
from voicemaster.understanding.tagger import (
    FIRST_STEP,
    PLACES,
    WITHDRAWN,
    Floats,
    Role,
    Tagger,
    Tags,
    softmax,
)

# The weights of the tagger's score and the classifier's, set on the tuning lists. The tagger is
# better at telling a command from talk, and the classifier at telling one question from another.
FOR_COMMANDS, FOR_THE_REST = (1.2, 2.4), (0.6, 3.5)
UNLIKELY = 3.0  # taken off the tagger's score
LEAST = 0.002  # chance, for a candidate to be kept
_NEVER_ASKED = {*Move, Reply.FOLLOW}
_TALK, _CARD = LABELS.index(Gloss.TALK), np.isin(LABELS, CARD)
_COMMANDS = np.array([one in INTENTS and INTENTS[one].risk is not Risk.HARMLESS for one in LABELS])


class Clause(NamedTuple):
    words: list[slots.Word]
    there: float  # the chance that it is a step of its own, and stands
    chances: Floats  # of each of LABELS
    shared: bool
    late: bool


def read(
    classifier: Classifier, taggers: Sequence[Tagger], text: str, context: Context, opens: bool
) -> Parse:
    """`opens` says that the text begins with her name."""
    tokens = classifier.lexicon.tokens(text, context.names, classifier.pairs)
    said = [one for one in tokens if one.word != HER]
    if not said:
        return Parse(text)
    stance, listed = _stance(said), classifier.listed_under(said)
    if taggers and not listed:
        tags = [one.tag(tokens, context) for one in taggers]
        roles = np.mean([one.roles for one in tags], axis=0)
        views = [
            [*_clauses(classifier, tagger, tokens, own._replace(roles=roles), context.prompt)]
            for tagger, own in zip(taggers, tags, strict=True)
        ]
        calls = (roles[:, Role.CALL] > 0.5).tolist()
        if np.mean([one.places[:, WITHDRAWN].max() for one in tags]) > 0.5:
            stance = Stance.WITHDRAWN
    else:
        views, calls = [[_whole(classifier, said, stance, listed)]], [True] * len(tokens)
    chains = (one for clauses in views for one in _chains(clauses, text, context))
    found = _pooled(replace(one, chance=one.chance / len(views)) for one in chains)
    unbroken = not any({PAUSE, QUESTION} & one.marks for one in said[:-1])
    if unbroken and QUESTION in said[-1].marks and context.prompt != "lesson":  # "what's next?"
        found = [one for one in found if one.steps[0] not in _NEVER_ASKED]
    if len(said) == 1:  # "night" alone is too little to leave the game on
        found = [one for one in found if intent_of(one.steps[0]).risk is not Risk.GRAVE]
    called = [call if one.word == HER else None for one, call in zip(tokens, calls, strict=True)]
    unfinished = not any(views)  # "capture, no wait"
    return Parse(text, tuple(found), address(called, opens), stance, unfinished)


def _stance(tokens: list[Token]) -> Stance:
    """By its cues alone."""
    if f"@{Cue.ASKED}" in tokens[0].marks or any(QUESTION in one.marks for one in tokens):
        return Stance.ASKED
    cues = (Cue.DENIED, Cue.SUPPOSED, Cue.REPORTED)
    found = (cue for cue in cues if any(f"@{cue}" in one.marks for one in tokens))
    return next((Stance[cue.name] for cue in found), Stance.ASSERTED)


def _clauses(
    classifier: Classifier, tagger: Tagger, tokens: list[Token], tags: Tags, prompt: str
) -> Iterator[Clause]:
    likeliest = tags.places.argmax(axis=1)
    for place in range(FIRST_STEP, PLACES):
        weights = tags.places[:, place]
        if not (members := np.flatnonzero(likeliest == place).tolist()):
            continue
        *scores, shared, late = (weights @ tags.scores / weights.sum()).tolist()
        # A label may be newer than the tagger.
        by_label, most = dict(zip(tagger.labels, scores, strict=True)), max(scores)
        learned = np.array([by_label.get(name, most - UNLIKELY) for name in LABELS])
        learned -= UNLIKELY * _out_of_turn(prompt) * (place == FIRST_STEP)
        said = tuple(tokens[at] for at in members if tags.roles[at, Role.CALL] < 0.5)
        chances = _blended(np.stack([learned, classifier.scores(said)]))
        there = 1 - tags.places[members, WITHDRAWN].mean()
        there *= 1 if place == FIRST_STEP else weights.max()
        # A slot's value may stand at the clause's edge, where the place is less sure.
        members = np.flatnonzero((likeliest == place) | (weights > 0.3)).tolist()
        roles = tags.roles[:, Role.VALUE : Role.CALL].tolist()
        words = [slots.Word(tokens[at], *roles[at]) for at in members]
        yield Clause(words, float(there), chances, shared > 0, late > 0)


@cache
def _out_of_turn(prompt: str) -> Floats:
    """Marks the answers to other prompts."""
    answers = {label(one) for one in (*CALLS, *VERDICTS, *NAMINGS, *Side, *People)}
    return np.array([one in answers and prompt not in INTENTS[one].prompts for one in LABELS])


def _blended(scores: Floats) -> Floats:
    commands = softmax(np.dot(FOR_COMMANDS, scores)) * _COMMANDS
    rest = softmax(np.where(_COMMANDS, -np.inf, np.dot(FOR_THE_REST, scores)))
    chances: Floats = np.where(_COMMANDS, commands, rest * (1 - commands.sum()))
    return chances


def _whole(classifier: Classifier, said: list[Token], stance: Stance, listed: list[str]) -> Clause:
    """One of the user's own examples, or any sentence in a language that has no tagger."""
    scores = classifier.scores(tuple(said)) + 4 * np.isin(LABELS, listed)
    scores[_TALK] += stance is not Stance.ASSERTED
    return Clause([*map(slots.Word, said)], 1, softmax(6 * scores), False, False)


def _chains(clauses: list[Clause], text: str, context: Context) -> Iterator[Candidate]:
    """Each reading of the first clause, alone and with each reading of the next."""
    for first in _readings(clauses[0], text, context) if clauses else ():
        if not clauses[1:] or first.chance < 0.05:
            yield first
            continue
        chance, after = first.chance, reduce(Context.after, first.steps, context)
        for rest in _chains(clauses[1:], text, after):
            fits = after.takes(step := rest.steps[0])
            fits = fits and rest.actor in (None, *after.voices(step)[:1])
            steps, left = (rest.steps, rest.left) if fits else ((), rest.steps + rest.left)
            again = (step,) == first.steps and not isinstance(step, Move)  # "that's wrong, go back"
            steps = steps[again:]
            chance -= first.chance * rest.chance
            yield replace(
                first,
                steps=first.steps + steps,
                left=left,
                chance=first.chance * rest.chance,
                span=(first.span[0], rest.span[1]),
                shared=first.shared and not fits,
                by_suit=first.by_suit or rest.by_suit,
            )
        yield replace(first, chance=chance)


def _readings(clause: Clause, text: str, context: Context) -> Iterator[Candidate]:
    words = clause.words
    span = (
        len(text[: words[0].token.start + 1].split()) - 1,
        len(text[: words[-1].token.end].split()),
    )
    by_suit = any(one.token.section == "suits" and one.value > 0.5 for one in words)
    # A card that is turned over is seen, so "I'll go with weapons" is then only a guess.
    guess = context.prompt == "reveal" and any(f"@{Cue.CHOSEN}" in w.token.marks for w in words)
    for at in np.flatnonzero((clause.chances > LEAST) & ~(_CARD & guess)):
        name, chance = LABELS[at], clause.there * float(clause.chances[at])
        for steps, share in slots.complete(name, words, text, context):
            actor, known = _actor(words, steps[0], context)
            # After a claim, "it's weapons" is the sender insisting or the responder guessing.
            insists = context.prompt == "verdict" and steps[0] in NAMINGS and len(words) > 1
            shared = name != Gloss.CORRECTION and (insists or (clause.shared and not actor))
            yield Candidate(
                steps,
                chance * share * known,
                span,
                actor=actor,
                shared=shared,
                late=clause.late,
                by_suit=by_suit and isinstance(steps[0], Move),
            )


def _actor(words: list[slots.Word], step: Meaning, context: Context) -> tuple[Nation | None, float]:
    """Whose decision it is said to be, and the chance that it is no stranger's."""
    named = max(words, key=lambda one: one.actor)
    if not (right := context.voices(step)):
        return None, 1
    if named.token.word != NATION:
        return None, 1 - named.actor
    nations = [*map(Nation, named.token.value.split())] if named.actor > 0.5 else [None]
    return right[0] if right[0] in nations else nations[0], 1


def _pooled(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Several labels may come to the same steps. A rematch is as good as a new game."""
    pooled: dict[tuple[Meaning, ...], Candidate] = {}
    for one in sorted(candidates, key=lambda one: -one.chance):
        steps = (Start.NEW_GAME,) if one.steps == (Start.REMATCH,) else one.steps
        same = pooled.get(steps)
        pooled[steps] = replace(same, chance=same.chance + one.chance) if same else one
    return sorted((one for one in pooled.values() if one.chance > LEAST), key=lambda c: -c.chance)
