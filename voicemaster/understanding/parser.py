"""Words and a context come to a parse: by a set phrase, else by the models."""

from dataclasses import replace

from voicemaster.language import meanings
from voicemaster.language.context import Context
from voicemaster.language.intents import INTENTS, Slot, is_harmless, label
from voicemaster.language.meanings import MAX_TYPED, Count, Meaning, Name, Reply, Steer, Topic
from voicemaster.rules.moves import Move
from voicemaster.understanding import slots
from voicemaster.understanding.address import after_name
from voicemaster.understanding.exact import in_context, match
from voicemaster.understanding.lexicon import FACTION, Lexicon
from voicemaster.understanding.parse import Address, Candidate, Parse, Stance
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.spelling import is_real, respell
from voicemaster.understanding.tokens import WORD, split

_YES_OR_NO = (Reply.YES, Reply.NO)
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
    found = _parse(phrases, text, context, typed)
    if context.choices and not _taken(found, context):
        found = _picked(phrases, found, context)
    if context.before or context.window:
        found = _taken_back(phrases, found, context, typed)
    trails_off = phrases.expressions["unfinished"].closing(split(text)[-6:])
    return replace(found, text=text, unfinished=found.unfinished or bool(trails_off))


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
    if found and not (context.question and _names_a_side(phrases, found, context)):
        return _with_slots(phrases, found, context)
    # These import numpy, which set phrases do without.
    from voicemaster.understanding import classifier, clauses, tagger

    fitted, trained = classifier.load(phrases), tagger.load(phrases.language)
    opens = after_name(phrases, split(text)) is not None
    spelt = text
    if typed:
        people = split(" ".join(name for _, name in context.names))
        sound = (people, fitted.words if fitted else (), *(one.words for one in trained))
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


def _names_a_side(phrases: Phrasebook, found: Parse, context: Context) -> bool:
    named = any(one.token.word == FACTION for one in _words(phrases, found.text, context))
    return named and not _taken(found, context)


def _with_slots(phrases: Phrasebook, found: Parse, context: Context) -> Parse:
    """A set question may be about someone too: "how many captures do we have?"."""
    match found.candidates:
        case [Candidate(steps=[Topic() | Count() as question]) as only] if (
            Slot.PRONOUN in INTENTS[label(question)].slots
        ):
            step = slots.about(question, _words(phrases, found.text, context))
            return replace(found, candidates=(replace(only, steps=(step,)),))
    return found


def _picked(phrases: Phrasebook, found: Parse, context: Context) -> Parse:
    """After "which nation?", a few words that name one."""
    words = _words(phrases, found.text, context)
    choice = slots.pick(words, context)
    if choice is None or len(words) > _SHORT + 1 or found.stance is not Stance.ASSERTED:
        return found
    return replace(found, candidates=(Candidate((choice,), 1, (0, len(found.text.split()))),))


def _taken_back(phrases: Phrasebook, found: Parse, context: Context, typed: bool) -> Parse:
    """After a step, "no wait, pass" undoes it and answers its prompt again."""
    lists, before = phrases.expressions, context.before
    words = after_name(phrases, split(found.text)) or split(found.text)
    while not (length := lists["objections"].opening(words)):
        if not (filler := lists["before"].opening(words)):
            return found
        words = words[filler:]
    # "No, she's lying" answers this prompt. "No, files" answers both, and is a correction.
    step = _taken(found, context)
    if step and not (before and isinstance(step, Move) and before.asks(step)):
        return found
    if before and words[length:]:
        again = match(phrases, " ".join(words[length:]), before, typed)
        again = again or _parse(phrases, found.text, before, typed)
        undone = tuple(
            replace(one, steps=(Steer.UNDO, *one.steps))
            for one in again.candidates
            if isinstance(one.steps[0], Move) and before.asks(one.steps[0])
        )
        if undone and undone[0].chance > 0.5:
            return replace(found, candidates=undone)
    if context.window and length > 1 and not step:  # "no wait, I'm still thinking"
        return replace(found, candidates=(Candidate((Steer.UNDO,), 1, (0, length), exact=True),))
    return found


def _over_doubt(
    phrases: Phrasebook, text: str, context: Context, under: Context, typed: bool
) -> Parse:
    """After "Did you say…?", words that are no yes or no count just as they would beneath."""
    asking = replace(context, under=None)
    reply, beneath = parse(phrases, text, asking, typed), parse(phrases, text, under, typed)
    answer, step = _taken(reply, asking), _taken(beneath, under)
    if answer in context.choices or (answer in _YES_OR_NO and reply.candidates[0].exact):
        return reply
    moves = step is not None and not is_harmless(step) and step != in_context(Reply.YES, under)
    # "Yes, capture" is a yes and "no capture" a no, but "no, I said pass" is a pass.
    if not moves or step == context.doubted:
        for end in [word.end() for word in WORD.finditer(text)][:_SHORT][::-1]:
            lead = match(phrases, text[:end], asking, typed)
            if lead and _taken(lead, asking) in _YES_OR_NO and not lead.candidates[0].shared:
                return replace(reply, candidates=(replace(lead.candidates[0], exact=False),))
    stands = moves or any(one.exact for one in beneath.candidates)
    return reply if answer in _YES_OR_NO and not stands else beneath


def _taken(found: Parse, context: Context) -> Meaning | None:
    """Its first step, if that is likely and counts now."""
    likely = (one.steps[0] for one in found.candidates[:1] if one.chance > 0.5)
    return next(filter(context.takes, likely), None)
