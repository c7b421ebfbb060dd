"""Puts each cue into words, for the mode and the table as they then are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from voicemaster.conversation.answers import context_of, offered
from voicemaster.conversation.effects import Cue, Practised, Recite, Say
from voicemaster.conversation.lesson import Lesson
from voicemaster.conversation.modes import (
    Asking,
    Asleep,
    Confirm,
    DidYouSay,
    Mode,
    Opening,
    Paused,
    Playing,
    WhoConcedes,
)
from voicemaster.genevieve.advice import advise
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.language.meanings import About, Count, Query, Topic
from voicemaster.narration import asking, meddling, reports, story, teaching
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.narration.telling import narrate
from voicemaster.rules.events import Event, Won
from voicemaster.rules.moves import DENUNCIATIONS, Prompt
from voicemaster.rules.turn import ULTIMATUM_NOTICE
from voicemaster.table.table import Table

TONE_FROM_TURN = 5


def words(narrator: Narrator, mode: Mode, table: Table, cue: Cue) -> Iterable[Line]:
    match cue:
        case Line():
            return [cue]
        case Say(line_id, facts):
            return [narrator.pick(line_id, facts)]
        case Topic():
            return teaching.topic(narrator, table.scene, cue)
        case About(asked):
            return words(narrator, mode, table, asked)
        case Count():
            return reports.count(narrator, table.scene, cue)
        case Practised(practice, events):
            return narrate(narrator, practice.scene, events)
        case Recite():
            return _recite(narrator, mode, table, cue)
    assert_never(cue)


def question(narrator: Narrator, mode: Mode, table: Table) -> Line:
    """The open question, in the fewest words."""
    scene = table.scene
    match mode:
        case Playing():
            return asking.ask(narrator, scene, card_down=_advised(scene))
        case Opening() if scene.state.winner:
            return asking.ask(narrator, scene)
        case Opening() if table.steps:
            return narrator.line("opening.resume_dealt" if scene.dealt else "opening.resume")
        case Opening():
            return narrator.line("opening.fresh")
        case Lesson():
            return _lesson_question(narrator, mode)
        case Asleep():
            return narrator.line("reply.sleep")
        case Paused():
            return narrator.line("reply.paused")
        case Asking(_, asked):
            match asked:
                case DidYouSay(meaning, other_voice=True):
                    nation = table.position.actor
                    return narrator.line("ask.your_call", nation=nation, meaning=meaning)
                case DidYouSay(meaning):
                    return narrator.line("ask.doubt", meaning=meaning)
                case Confirm(line):
                    return narrator.pick(line.line_id, line.facts)
                case WhoConcedes():
                    return narrator.line("ask.who_concedes")
    assert_never(mode)


def tell(
    narrator: Narrator, table: Table, events: Sequence[Event], aloud: bool = False
) -> list[Line]:
    """What happened and her next question, with the place for the table to say "no"."""
    scene = table.scene
    lines, asked = narrate(narrator, scene, events), [question(narrator, Playing(), table)]
    if scene.dealt:
        return lines + asked  # she holds the cards, so none can be seen too soon
    if scene.prompt in (Prompt.CLAIM, Prompt.REVEAL) and lines:
        lines[0] = replace(lines[0], window=True)
    elif scene.prompt in (Prompt.DENOUNCE, Prompt.VERDICT):
        asked[0] = replace(asked[0], window=True)
    if aloud and scene.prompt is Prompt.REVEAL and scene.state.turn >= TONE_FROM_TURN:
        asked[0] = replace(asked[0], tone=True)
        if not narrator.has_said("prompt.tone"):
            asked.insert(0, narrator.line("prompt.tone"))
    return lines + asked


def _recite(narrator: Narrator, mode: Mode, table: Table, what: Recite) -> Iterable[Line]:
    scene = table.scene
    match what:
        case Recite.QUESTION:
            return [question(narrator, mode, table)]
        case Recite.EXPECTED:
            return [_expected(narrator, mode, table)]
        case Recite.HELP:
            return teaching.help_lines(narrator, _in_hand(mode, table), context_of(mode, table))
        case Recite.SCORE:
            return reports.score(narrator, scene)
        case Recite.ADVICE:
            return _advice(narrator, scene)
        case Recite.TURN_SO_FAR:
            return reports.turn_so_far(narrator, scene)
        case Recite.SETTING:
            return [*story.opening(narrator, scene), *story.chairs(narrator, scene)]
        case Recite.FIRST_TURN:
            return [
                *_early_ultimatum(narrator, scene),
                *narrate(narrator, scene, table.public(table.opening)),
            ]
        case Recite.RECAP if scene.state.winner:
            return narrate(narrator, scene, [one for one in scene.last if isinstance(one, Won)])
        case Recite.RECAP:
            saved = narrator.line("opening.saved", turn=scene.state.turn)
            return [saved, *reports.score(narrator, scene)]
        case Recite.HANDS:
            return reports.redeal(narrator, scene)
        case Recite.STEP:
            return _lesson_step(narrator, mode, scene) if isinstance(mode, Lesson) else ()
    assert_never(what)


def _advised(scene: Scene) -> bool:
    wants = scene.game.wants
    return wants is not None and wants.kind is SchemeKind.ADVICE


def _in_hand(mode: Mode, table: Table) -> Scene:
    return (mode.practice if isinstance(mode, Lesson) and mode.practice else table).scene


def _expected(narrator: Narrator, mode: Mode, table: Table) -> Line:
    if context_of(mode, table).prompt in ("opening", "over", "paused", "send", "people", "deck"):
        return question(narrator, mode, table)
    answers = [one for one in offered(mode, table) if one not in (*DENUNCIATIONS, Query.ADVICE)]
    return narrator.line("ask.expected", meanings=answers)


def _advice(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    if scene.state.ultimatum:
        yield narrator.line("genevieve.silent")
        return
    if not scene.dealt:
        yield narrator.line("genevieve.card_down")
    yield from meddling.wish(narrator, scene, advise(scene.game))


def _early_ultimatum(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """With a very early one, the turn that would announce it never comes."""
    wait = scene.state.rules.ultimatum_turn - scene.state.turn
    if wait <= ULTIMATUM_NOTICE:
        yield narrator.pick("end.ultimatum_nears" if wait else "end.ultimatum", {"count": wait})


def _lesson_step(narrator: Narrator, lesson: Lesson, scene: Scene) -> Iterator[Line]:
    narrator.learning = True
    for name in lesson.step.lines:
        if name == "story":
            yield from story.opening(narrator, scene)
        elif name == "practice_dealt" and lesson.practice and lesson.practice.position.cards:
            sender, card = (
                lesson.practice.scene.state.sender,
                lesson.practice.position.cards.transit,
            )
            yield narrator.line("lesson.practice_dealt", sender=sender, card=card)
        elif name != "her" or scene.game.mind:
            yield from teaching.lesson_step(narrator, scene, (name,))


def _lesson_question(narrator: Narrator, lesson: Lesson) -> Line:
    if lesson.practice is None:
        return narrator.line(f"lesson.{lesson.step.question}")
    scene = lesson.practice.scene
    if scene.prompt not in (Prompt.CALL, Prompt.CLAIM, Prompt.REVEAL):
        return asking.ask(narrator, scene)
    facts = {"sender": scene.state.sender, "responder": scene.state.responder}
    return narrator.pick(f"lesson.practice_{scene.prompt}", facts)
