"""Words and a context come to a parse: by a set phrase, else by the models."""

from dataclasses import replace
from itertools import takewhile

from voicemaster.language import meanings
from voicemaster.language.context import Context
from voicemaster.language.intents import INTENTS, Slot, is_harmless, label
from voicemaster.language.meanings import MAX_TYPED, Count, Name, Reply, Steer, Topic
from voicemaster.rules.moves import VERDICTS, Move
from voicemaster.understanding import slots
from voicemaster.understanding.address import after_name
from voicemaster.understanding.exact import in_context, match
from voicemaster.understanding.lexicon import FACTION, NATION, Lexicon
from voicemaster.understanding.parse import Address, Candidate, Parse
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.spelling import is_real, respell
from voicemaster.understanding.tokens import WORD, split

_SHORT = 3  # words in a yes or no that leads a sentence, or in the answer to "which nation?"


def parse(phrases: Phrasebook, text: str, context: Context, typed: bool = False) -> Parse:
    """Typed text may be a meaning's id, and its typos are forgiven."""
    if len(text) > MAX_TYPED:
        return Parse(text[:MAX_TYPED])
    # Scripts never wait for the table of phrases to be built.
    meaning = meanings.parse(text.strip().lower()) if typed else None
    if meaning and context.takes(meaning):
        return Parse(text, (Candidate((meaning,), 1, (0, 1), exact=True),))
    if context.under:
        return _over_doubt(phrases, text, context, context.under, typed)
    found = _picked(phrases, text, context) or _parse(phrases, text, context, typed)
    if context.before and _objects(phrases, text):
        found = _taken_back(found, _parse(phrases, text, context.before, typed), context)
    unfinished = found.unfinished or bool(
        phrases.expressions["unfinished"].closing(split(text)[-6:])
    )
    return replace(found, text=text, unfinished=unfinished)


def is_phrase(phrases: Phrasebook, text: str, context: Context) -> bool:
    """Whether the whole text, said to her, is a set phrase that counts now."""
    found = match(phrases, f"{phrases.name} {text}", context, typed=False)
    return found is not None and any(context.takes(one.steps[0]) for one in found.candidates)


def warm_up(phrases: Phrasebook) -> None:
    """Load all that the first typed answer would wait for."""
    is_real("", phrases.dictionaries)
    parse(phrases, "x y", Context("call"), typed=True)


def _parse(phrases: Phrasebook, text: str, context: Context, typed: bool) -> Parse:
    found = match(phrases, text, context, typed)
    # "And the Reds?" is no answer to "who concedes?".
    if found and not (context.question and _names_someone(phrases, found, context)):
        return _with_slots(phrases, found, context)
    # These import numpy, which set phrases do without.
    from voicemaster.understanding import classifier, clauses, tagger

    fitted, trained = classifier.load(phrases), tagger.load(phrases.language)
    opens = after_name(phrases, split(text)) is not None
    spelt = text
    if typed:
        people = split(" ".join(name for _, name in context.names))
        sound = (people, fitted.words if fitted else (), trained.words if trained else ())
        spelt = respell(text, phrases, lambda word: any(word in known for known in sound))
        if spelt != text and (found := match(phrases, spelt, context, typed)):
            return _with_slots(phrases, found, context)
    if fitted is None:
        return Parse(text, address=Address.FIRST if opens else Address.NONE)
    if spelt != text:  # a new name is no typo
        found = clauses.read(fitted, trained, text, context, opens)
        if any(isinstance(one.steps[0], Name) and one.chance > 0.5 for one in found.candidates):
            return found
    return clauses.read(fitted, trained, spelt, context, opens)


def _words(phrases: Phrasebook, text: str, context: Context) -> list[slots.Word]:
    return [*map(slots.Word, Lexicon.of_names(phrases).tokens(text, context.names))]


def _names_someone(phrases: Phrasebook, found: Parse, context: Context) -> bool:
    named = any(one.token.word == FACTION for one in _words(phrases, found.text, context))
    return named and not any(context.takes(one.steps[0]) for one in found.candidates)


def _with_slots(phrases: Phrasebook, found: Parse, context: Context) -> Parse:
    """A set question may be about someone too: "how many captures do we have?"."""
    match found.candidates:
        case [Candidate(steps=[Topic() | Count() as question]) as only] if (
            Slot.PRONOUN in INTENTS[label(question)].slots
        ):
            step = slots.about(question, _words(phrases, found.text, context))
            return replace(found, candidates=(replace(only, steps=(step,)),))
    return found


def _picked(phrases: Phrasebook, text: str, context: Context) -> Parse | None:
    """After "which nation?", a few words that name one."""
    words = _words(phrases, text, context) if context.choices else []
    others = [one for one in words if one.token.word not in (NATION, FACTION)]
    if len(others) <= _SHORT and (choice := slots.pick(words, context)):
        return Parse(text, (Candidate((choice,), 1, (0, len(text.split()))),))
    return None


def _objects(phrases: Phrasebook, text: str) -> bool:
    words = after_name(phrases, split(text)) or split(text)
    while not phrases.expressions["objections"].opening(words):
        if not (filler := phrases.expressions["before"].opening(words)):
            return False
        words = words[filler:]
    return True


def _taken_back(now: Parse, before: Parse, context: Context) -> Parse:
    """ "No wait, pass" undoes the last step and answers its prompt again."""
    assert context.before is not None
    for one in takewhile(lambda one: one.chance > 0.5, now.candidates):
        # "No, she's lying" answers this prompt. "No, files" puts the claim right either way.
        step = one.steps[0]
        if context.takes(step) and (step in VERDICTS or not context.before.asks(step)):
            return now
    again = tuple(
        replace(one, steps=(Steer.UNDO, *one.steps))
        for one in before.candidates
        if isinstance(one.steps[0], Move) and context.before.asks(one.steps[0])
    )
    return replace(before, candidates=again) if again and again[0].chance > 0.3 else now


def _over_doubt(
    phrases: Phrasebook, text: str, context: Context, under: Context, typed: bool
) -> Parse:
    """After "Did you say…?", words that are no yes or no count just as they would beneath."""
    asking = replace(context, under=None)
    reply, beneath = parse(phrases, text, asking, typed), parse(phrases, text, under, typed)
    answer, meant = _sure(reply), _sure(beneath)
    if answer and answer.steps[0] in context.choices:
        return reply
    if answer and answer.exact and answer.steps[0] in (Reply.YES, Reply.NO):
        return reply
    step = meant.steps[0] if meant and under.takes(meant.steps[0]) else None
    moves = step is not None and not is_harmless(step) and step != in_context(Reply.YES, under)
    # "Yes, capture" is a yes and "no capture" a no, but "no, I said pass" is a pass.
    if not moves or step == context.doubted:
        for end in [word.end() for word in WORD.finditer(text)][:_SHORT][::-1]:
            lead = _sure(match(phrases, text[:end], asking, typed) or Parse(""))
            if lead and not lead.shared and lead.steps[0] in (Reply.YES, Reply.NO):
                return replace(reply, candidates=(replace(lead, exact=False),))
    replies = answer and answer.steps[0] in (Reply.YES, Reply.NO)
    return reply if replies and not (moves or (meant and meant.exact)) else beneath


def _sure(found: Parse) -> Candidate | None:
    return next((one for one in found.candidates[:1] if one.chance > 0.5), None)
