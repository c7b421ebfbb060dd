"""Puts each cue into words, for the mode and the table as they then are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from voicemaster.conversation.answers import context_of, offered
from voicemaster.conversation.effects import Cue, Practised, Recite, Say
from voicemaster.conversation.games import four_people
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
from voicemaster.language.meanings import About, Count, Deck, People, Query, Topic, detail
from voicemaster.narration import advice, answers, prompts, recap, repairs, score, story
from voicemaster.narration.events import narrate
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.events import Event, Won
from voicemaster.rules.moves import DENUNCIATIONS, Prompt
from voicemaster.rules.turn import ULTIMATUM_NOTICE
from voicemaster.table.table import Table

# After these lines her reminders come back: all of them, or that of the open prompt.
_SLIPS, _STUMBLES = ("ask.missed_", "mend.draw"), ("refused.", "prompt.which_card")


def words(narrator: Narrator, mode: Mode, table: Table, cue: Cue) -> Iterable[Line]:
    match cue:
        case Line():
            return [cue]
        case Say(line_id, facts):
            if line_id.startswith(_SLIPS + _STUMBLES):
                narrator.slipped(*[table.position.prompt] * line_id.startswith(_STUMBLES))
            return [narrator.pick(line_id, facts)]
        case Topic() | Count() | About():
            return answers.answer(narrator, table.scene, cue)
        case Deck():
            narrator.use_deck(ordinary=cue is Deck.ORDINARY)
            return [narrator.line(f"setting.deck_{detail(cue)}")]
        case Practised(practice, events):
            return narrate(_tutor(narrator, practice), practice.scene, events, asides=False)
        case Recite():
            return _recite(narrator, mode, table, cue)
    assert_never(cue)


def question(narrator: Narrator, mode: Mode, table: Table) -> Line:
    """The open question, in the fewest words."""
    scene = table.scene
    match mode:
        case Playing() if table.awaits_people:
            return narrator.line("seat.waiting")
        case Playing():
            return prompts.ask(narrator, scene)
        case Opening() if scene.state.winner:
            return prompts.ask(narrator, scene)
        case Opening() if table.steps:
            return narrator.line("opening.resume_dealt" if scene.dealt else "opening.resume")
        case Opening():
            return narrator.line("opening.fresh")
        case Lesson():
            return _lesson_question(narrator, mode, scene)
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
    narrator: Narrator,
    table: Table,
    events: Sequence[Event],
    aloud: bool = False,
    more: bool = False,
) -> list[Line]:
    """What happened and her next question, with the place for the table to say "no".

    With `more`, the same breath goes on to answer that question.
    """
    scene = table.scene
    lines = narrate(narrator, scene, events)
    if more:
        narrator = narrator.rehearsal()
    elif scene.prompt is Prompt.CLAIM:
        lines += story.interrogation(narrator, scene)
    elif scene.prompt is Prompt.OVER and four_people(table):
        lines += narrator.flourish("prompt.swap", {})
    asked = question(narrator, Playing(), table)
    if scene.dealt:
        return [*lines, asked]  # she holds the cards, so none can be seen too soon
    tacit = bool(lines) and prompts.goes_without_saying(narrator, scene)
    if scene.prompt in (Prompt.DENOUNCE, Prompt.VERDICT) and not tacit:
        asked = replace(asked, window=True)
    elif scene.prompt in (Prompt.CLAIM, Prompt.VERDICT, Prompt.REVEAL) and lines:
        lines[0] = replace(lines[0], window=True)
    if more or not (tacit and aloud and scene.prompt is Prompt.REVEAL):
        return [*lines, replace(asked, implied=tacit)]
    # By voice the table waits for the window to close, so it needs a sign.
    if not narrator.has_said("prompt.tone"):
        lines.append(narrator.line("prompt.tone"))
    return [*lines, replace(asked, tone=True)]


def _recite(narrator: Narrator, mode: Mode, table: Table, what: Recite) -> Iterable[Line]:
    scene = table.scene
    match what:
        case Recite.QUESTION:
            return [question(narrator, mode, table)]
        case Recite.EXPECTED:
            return [_expected(narrator, mode, table)]
        case Recite.HELP:
            return answers.help_lines(narrator, _in_hand(mode, table), context_of(mode, table))
        case Recite.SCORE:
            return score.score(narrator, scene)
        case Recite.ADVICE:
            return _advice(narrator, scene)
        case Recite.TURN_SO_FAR:
            return recap.turn_so_far(narrator, scene)
        case Recite.SETTING:
            return [*story.opening(narrator, scene), *story.chairs(narrator, scene)]
        case Recite.FIRST_TURN:
            return [
                *_early_ultimatum(narrator, scene),
                *narrate(narrator, scene, table.public(table.opening)),
            ]
        case Recite.RECAP if (state := scene.state).winner and state.victory:
            return story.result(narrator, Won(state.winner, state.victory))
        case Recite.RECAP:
            saved = narrator.line("opening.saved", turn=scene.state.turn)
            return [saved, score.leader(narrator, scene)]
        case Recite.HANDS:
            return repairs.redeal(narrator, scene)
        case Recite.STEP:
            return _lesson_step(narrator, mode, scene) if isinstance(mode, Lesson) else ()
    assert_never(what)


def _in_hand(mode: Mode, table: Table) -> Scene:
    return (mode.practice if isinstance(mode, Lesson) and mode.practice else table).scene


def _expected(narrator: Narrator, mode: Mode, table: Table) -> Line:
    """The possible answers, or by turns the open question, so as not to recite one menu."""
    prompt = context_of(mode, table).prompt
    if prompt == "paused":
        return narrator.line("help.paused")
    narrator.slipped()
    no_menu = prompt in ("opening", "over", "send", "people", "deck")
    if no_menu or not narrator.every_other(f"menu.{prompt}"):
        return question(narrator, mode, table)
    menu = [one for one in offered(mode, table) if one not in (*DENUNCIATIONS, Query.ADVICE)]
    return narrator.line("ask.expected", meanings=menu)


def _advice(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    if scene.state.ultimatum:
        yield narrator.line("genevieve.silent")
        return
    if not scene.dealt:
        yield narrator.line("genevieve.card_down")
    yield from advice.tell(narrator, scene, advise(scene.game))


def _early_ultimatum(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """With a very early one, the turn that would announce it never comes."""
    wait = scene.state.rules.ultimatum_turn - scene.state.turn
    if wait <= ULTIMATUM_NOTICE:
        yield narrator.pick("end.ultimatum_nears" if wait else "end.ultimatum", {"count": wait})


def _lesson_step(narrator: Narrator, lesson: Lesson, scene: Scene) -> Iterator[Line]:
    narrator.memory.learning, practice = True, lesson.practice
    for name in lesson.step.lines:
        if name == "practice_dealt" and practice and practice.position.cards:
            state, card = practice.scene.state, practice.position.cards.transit
            facts = {"sender": state.sender, "responder": state.responder, "card": card}
            yield _tutor(narrator, practice).pick("lesson.practice_dealt", facts)
        elif name != "her" or scene.game.mind:
            yield answers.rule(narrator, scene, f"lesson.{name}")
    if lesson.step.question == "names":
        narrator.use_deck(lesson.course.ordinary)
        yield from story.computer(narrator, scene)
        if narrator.roll_call and lesson.course.people is not People.ONE:
            yield narrator.line("lesson.roll_call")


def _lesson_question(narrator: Narrator, lesson: Lesson, scene: Scene) -> Line:
    asked = lesson.step.question
    if asked == "names" and scene.names:
        everyone = all(nation in scene.names for nation in scene.seating.people)
        return narrator.line("lesson.next" if everyone else "lesson.more_names")
    if lesson.practice is None:
        return narrator.line(f"lesson.{asked}")
    tutor, scene = _tutor(narrator, lesson.practice), lesson.practice.scene
    if scene.prompt not in (Prompt.CALL, Prompt.CLAIM, Prompt.VERDICT, Prompt.REVEAL):
        return prompts.ask(tutor, scene)
    return answers.rule(tutor, scene, f"lesson.practice_{scene.prompt}")


def _tutor(narrator: Narrator, practice: Table) -> Narrator:
    """For the practice turn, which leaves every explanation to the game that counts."""
    tutor = narrator.rehearsal()
    tutor.brief = tutor.memory.learning = False
    if practice.seating.dealt:  # everyone answers, whichever chair is theirs
        tutor.names = {}
    return tutor
