"""Every transition of the conversation.

Invariants:
- A pause or a question lies over another mode and gives it back whole. What would not count in
  that mode does not count through it.
- Whatever changes the mode or the table ends with the question that is then open. Only a doubt
  may lapse in silence, and then she says the lines that it held back.
- Words addressed to her get an answer, unless she is asleep.
- No unfinished game is left without her saying how to get it back.

    Asleep ─ her name ─ Opening ─ teach ─ Lesson ─ done, skip ─ Playing ─ quit, silence ─ Asleep
                           └─ a game, a first call, resume ───────┘
    any ─ pause ─ Paused(any) ─ resume ─ any
    any ─ a doubt, a grave step ─ Asking(any) ─ no, undo, a lapse ─ any
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from voicemaster.conversation import games, replies, touch
from voicemaster.conversation import lesson as lessons
from voicemaster.conversation.answers import context_of, is_secret
from voicemaster.conversation.effects import (
    Amend,
    Deal,
    Do,
    Effect,
    Petition,
    Play,
    Practised,
    Recite,
    Say,
    Then,
    asks,
    say,
)
from voicemaster.conversation.lesson import Lesson
from voicemaster.conversation.modes import (
    Asking,
    Asleep,
    Confirm,
    DidYouSay,
    House,
    Mode,
    Opening,
    Outcome,
    Paused,
    Playing,
    Said,
    Timeout,
    Via,
    WhoConcedes,
    bottom,
)
from voicemaster.language.meanings import (
    About,
    Chair,
    Count,
    Courtesy,
    Deck,
    Dial,
    Fix,
    Meaning,
    Name,
    People,
    Query,
    Recognition,
    Reply,
    Side,
    Start,
    Steer,
    Topic,
    Was,
    detail,
)
from voicemaster.listening.decision import Act, Ask, Ignore
from voicemaster.rules.cards import RIVAL, Faction
from voicemaster.rules.moves import CALLS, CARD_OF, Move, Prompt
from voicemaster.rules.seating import Seating
from voicemaster.table import recorder
from voicemaster.table.recorder import Unmended
from voicemaster.table.records import Record
from voicemaster.table.table import Table, replay

ASK = Recite.QUESTION
_RULES_OF_A_GAME = (Dial.MEDDLING_ON, Dial.MEDDLING_OFF, Dial.EASY, Dial.MEDIUM, Dial.HARD)


def to(mode: Mode, *effects: Effect) -> Outcome:
    return Outcome(mode, effects)


def greet(table: Table, house: House) -> Outcome:
    hello: tuple[Effect, ...] = (say("opening.hello"), *[Recite.RECAP] * bool(table.steps))
    if (lesson := house.lesson) and lessons.still_fits(lesson, table, house.seating):
        dealt = () if table.steps else games.leave(table, lesson.course.seating)
        return to(lesson, *hello, *dealt, Recite.STEP, ASK)
    if table.position.game.state.winner:
        return to(Opening(), *hello, ASK)
    # A flag that chose the game has answered the opening question.
    if house.asks and (table.steps or not house.seating):
        return to(Opening(), *hello, ASK)
    return to(Playing(), *hello, *games.into_play(table))


def step(mode: Mode, table: Table, house: House, heard: Said | Timeout | Chair) -> Outcome:
    """A bare `Chair` is one that the phones have settled among themselves."""
    if isinstance(heard, Timeout):
        return _time_out(mode, heard)
    if isinstance(heard, Chair):
        return _reseat(
            Paused(bottom(mode)) if isinstance(mode, Paused) else bottom(mode), table, heard
        )
    now = context_of(mode, table, heard.how)
    match heard.decision:
        case Act((meaning, *_)) if isinstance(mode, Asleep):
            return to(mode) if meaning is Steer.QUIT else greet(table, house)
        case _ if isinstance(mode, Asleep):
            return to(mode)
        case Act(steps) if len(steps) > 1:  # told late, so nobody could stop her in time
            return _confirm(
                bottom(mode), say("ask.late", steps=steps), to(bottom(mode), Then(steps))
            )
        case Act((Steer.UNDO,)) if heard.how.breath > 1 and mode == Playing():
            return _undo(table, heard.how.breath)
        case Act((Move.DONE,)) if isinstance(mode, Lesson) and _lays_card(mode, house, heard):
            return to(replace(mode, laid=True), say("reply.nod", responder=now.responder))
        case Act((meaning,)) if now.takes(meaning):
            outcome = _obey(mode, table, house, meaning, heard.how.via)
            if heard.how.via is Via.TAPPED:
                outcome = touch.guarded(mode, table, house, meaning, outcome)
            if isinstance(mode, Paused) and house.asks:
                outcome = touch.still_paused(mode, meaning, outcome)
            after, effects = outcome
            owed = (after != mode or heard.unsaid) and not any(map(asks, effects))
            return to(after, *effects, *[ASK] * bool(owed))
        case Act():
            return to(mode, Recite.EXPECTED)
        case Ask(meanings):
            askable = [
                one for one in meanings if now.takes(one) and not isinstance(one, Fix | Name)
            ]
            return _doubt(mode, table, heard, askable)
        case Ignore() as words:
            return to(mode, *replies.to_no_command(mode, table, heard, words))
    assert_never(heard.decision)


def _lays_card(lesson: Lesson, house: House, heard: Said) -> bool:
    """In the practice turn, a person's first "done" does. A script's or a button's goes on."""
    scripted = not house.asks and heard.decision.text.strip() == Move.DONE
    waiting = lesson.practice and not (lesson.practice.steps or lesson.laid)
    return bool(waiting) and not scripted and heard.how.via is not Via.TAPPED


def _doubt(mode: Mode, table: Table, heard: Said, meanings: Sequence[Meaning]) -> Outcome:
    if not meanings or is_secret(table, meanings[0]):
        return to(mode, Recite.EXPECTED)
    if isinstance(mode, Asking):
        return to(mode, ASK)  # one question at a time
    if heard.how.window and (len(meanings) == 1 or Steer.UNDO in meanings):
        # The card must stay down until she is sure.
        doubted = Steer.UNDO if Steer.UNDO in meanings else meanings[0]
        return to(Asking(mode, DidYouSay(doubted), heard.unsaid), Do.HUSH, ASK)
    if len(meanings) > 1:
        return to(mode, say("ask.which", meanings=meanings))
    other_voice = isinstance(heard.decision, Ask) and heard.decision.other_voice
    return to(Asking(mode, DidYouSay(meanings[0], other_voice)), ASK)


def _time_out(mode: Mode, timeout: Timeout) -> Outcome:
    match timeout:
        case Timeout.LAPSE:
            return to(mode.under, *mode.held) if isinstance(mode, Asking) else to(mode)
        case Timeout.WHICH_CARD:
            return to(mode, say("prompt.which_card"))
        case Timeout.REMINDER:
            return to(mode, say("ask.reminder"), ASK)
        case Timeout.SLEEP:
            return to(Asleep(), ASK)


def _obey(mode: Mode, table: Table, house: House, meaning: Meaning, via: Via) -> Outcome:
    """Questions, pauses and lessons take what is theirs, and hand the rest down."""
    if isinstance(mode, Asking) and (answer := _answer(mode, table, house, meaning, via)):
        return answer
    match meaning:
        case Topic() | Count() | About():
            return to(mode, meaning)
        case Reply.FOLLOW:
            return to(mode, say("reply.no_advice"))
        case Recognition() | Name():  # the session sees to these
            return to(mode)
        case Was(card):
            return _mend(bottom(mode), recorder.resettle(table, card), say("ask.was", card=card))
        case Query():
            return to(mode, Do.REPEAT if meaning is Query.REPEAT else Recite[meaning.name])
        case Courtesy():
            return to(mode, say(f"reply.{meaning}"))
        case Dial() if meaning in _RULES_OF_A_GAME and table.steps:
            return to(mode, meaning, say("setting.next_game"))
        case Dial() if meaning in _RULES_OF_A_GAME:
            dealt = Deal(table.seating, same_people=True)
            return to(mode, meaning, dealt, *[Recite.FIRST_TURN] * (mode == Playing()), ASK)
        case Dial():
            return to(mode, meaning, *[ASK] * meaning.startswith("language"))
        case Steer():
            return _steer(mode, table, house, meaning, via)
        case Fix():
            return _mend(bottom(mode), recorder.repair(table, meaning), games.read_back(meaning))
        case Chair(nation, computer=True) if nation in house.guarded:
            return to(mode, Petition(nation))
        case Chair():
            return _reseat(bottom(mode), table, meaning)
        case _ if isinstance(mode, Lesson) and meaning in context_of(mode, table).answers:
            return _learn(mode, table, meaning)
        case Start():
            return _start(bottom(mode), table, house, meaning)
        case Move() if isinstance(mode, Opening):
            called = to(Playing(), *games.leave(table, Seating()), Then((meaning,)))
            return _confirm(mode, say("ask.abandon"), called) if table.under_way else called
        case Move() if table.awaits_people:
            return to(mode, Amend(recorder.after_deal(table)), Then((meaning,)), ASK)
        case Move():
            return _move(table, meaning)
        case Deck():
            return to(mode, meaning)
        case Reply() | Side() | People():  # of these, only "no" to "Counter Spy?" is left
            return to(mode, say("reply.claim", sender=table.position.game.state.sender))
    assert_never(meaning)


def _answer(mode: Asking, table: Table, house: House, meaning: Meaning, via: Via) -> Outcome | None:
    """None if the question stays open."""
    match mode.question, meaning:
        case DidYouSay(doubted), _ if meaning in (Reply.YES, doubted):
            return _obey(mode.under, table, house, doubted, via)
        case Confirm(yes=outcome), Reply.YES:
            return outcome
        case Confirm(no=effects), Reply.NO if effects:
            return to(mode.under, *effects)
        case _, Reply.NO:
            return to(mode.under, say("reply.carry_on"), ASK)
        case _, Steer.UNDO:
            return to(mode.under, say("undo.question"), ASK)
        case WhoConcedes(), Side():
            return _concede(mode.under, table, Faction(detail(meaning)))
        case DidYouSay(), _ if meaning not in (Query.REPEAT, Query.HELP):
            return _obey(mode.under, table, house, meaning, via)
    return None


def _steer(mode: Mode, table: Table, house: House, steer: Steer, via: Via) -> Outcome:
    under, won = bottom(mode), table.position.game.state.winner
    match steer:
        case Steer.PAUSE:
            return to(mode if isinstance(mode, Paused) else Paused(mode), ASK)
        case Steer.QUIT if house.sleeps:
            return to(Asleep(), ASK)
        case Steer.QUIT:
            return to(mode, say("reply.goodbye"), Do.LEAVE)
        case Steer.RESUME:
            return _resume(mode, table)
        case Steer.LAST_GAME if house.has_last:
            shelved = [say("opening.shelved")] * bool(table.steps)
            back = to(Playing(), Do.GO_BACK, Recite.RECAP, *shelved, Recite.TURN_SO_FAR, ASK)
            # It may have been misheard, and "undo" would not bring this game back.
            if via is Via.SPOKEN and table.under_way and not isinstance(under, Opening):
                return _confirm(under, say("ask.last_game"), back)
            return back
        case Steer.LAST_GAME:
            return to(mode, Do.GO_BACK, say("opening.no_last"))
        case Steer.UNDO if isinstance(mode, Paused):
            return _obey(mode.under, table, house, steer, via)
        case Steer.UNDO | Steer.UNDO_TURN if isinstance(under, Lesson):
            return _teach(under, table, under.at - (not under.practice_begun))
        case Steer.UNDO if isinstance(under, Playing) and under.skipped:
            return _teach(under.skipped, table, under.skipped.at)
        case Steer.UNDO | Steer.UNDO_TURN if table.steps:
            return _undo(table, 1 if steer is Steer.UNDO else recorder.steps_to_call(table))
        case Steer.UNDO | Steer.UNDO_TURN:
            return to(under, say("undo.nothing"), ASK)
        case Steer.CONCEDE | Steer.REDEAL | Steer.EXPOSED | Steer.UNDRAWN if won:
            return to(under, say("unmended.over"), ASK)
        case Steer.CONCEDE if len(sides := table.seating.sides) == 1:
            return _concede(under, table, min(sides))
        case Steer.CONCEDE:
            return to(Asking(under, WhoConcedes()), ASK)
        case Steer.REDEAL | Steer.EXPOSED | Steer.UNDRAWN if table.seating.dealt:
            return to(
                under, say("redeal.dealt" if steer is Steer.REDEAL else "unmended.dealt"), ASK
            )
        case Steer.REDEAL:
            return to(Playing(), *games.redeal(table))
        case Steer.EXPOSED:
            asked = say("ask.exposed", sender=table.position.game.state.sender)
            return _mend(under, recorder.take_back(table), asked)
        case Steer.UNDRAWN:
            return to(under, games.undrawn(table), ASK)
    assert_never(steer)


def _undo(table: Table, steps: int) -> Outcome:
    return to(Playing(), Amend(recorder.undo(table, steps)), Recite.TURN_SO_FAR, ASK)


def _resume(mode: Mode, table: Table) -> Outcome:
    back = mode.under if isinstance(mode, Paused) else mode
    match back:
        case Opening() if back is mode:
            return to(Playing(), *games.into_play(table))
        case Lesson():
            return _learn(back, table, Move.DONE) if back is mode else _teach(back, table, back.at)
        case Playing() if table.awaits_people and back is mode:
            return to(back, Play(recorder.after_deal(table)))
        case Playing():
            return to(back, say("opening.resumed"), Recite.TURN_SO_FAR, ASK)
    return to(back, ASK)


def _move(table: Table, move: Move) -> Outcome:
    position = table.position
    if refusal := position.refusal(move):
        again = table.seating.dealt and move not in CALLS
        return to(Playing(), say(f"refused.{refusal}"), *[ASK] * again)
    if not recorder.contradicts_count(table, move):
        return to(Playing(), Play(move))
    owner = position.game.shown_by(move)
    asked = say("ask.count", nation=owner, card=CARD_OF[move])
    yes = to(Playing(), say("reply.recount", nation=owner), Play(move))
    no = (say("prompt.which_card"),) if position.prompt is Prompt.REVEAL else ()
    return to(Asking(Playing(), Confirm(asked, yes, no)), ASK)


def _confirm(under: Mode, question: Say, yes: Outcome) -> Outcome:
    return to(Asking(under, Confirm(question, yes)), ASK)


def _concede(under: Mode, table: Table, faction: Faction) -> Outcome:
    asked = say("ask.concede", faction=faction, rival=RIVAL[faction])
    yes = to(Playing(), Play(recorder.concede(table, faction)))
    return to(Asking(under, Confirm(asked, yes, side=faction)), ASK)


def _mend(under: Mode, repair: Record | Unmended, question: Say) -> Outcome:
    if isinstance(repair, Unmended):
        return to(under, say(f"unmended.{repair}"), ASK)
    return _confirm(under, question, to(Playing(), Amend(repair), ASK))


def _reseat(under: Mode, table: Table, chair: Chair) -> Outcome:
    if chair.computer and not table.seating.dealt and not table.steps:
        dealt = Deal(Seating(True, frozenset({chair.nation})))
        return to(Playing(), dealt, Recite.FIRST_TURN, ASK)
    record = recorder.reseat(table, chair.nation, chair.computer)
    if isinstance(record, Unmended):
        return to(under, say(f"unseated.{record}"), ASK)
    return to(under, Play(record)) if under == Playing() else to(under, Amend(record), ASK)


def _start(under: Mode, table: Table, house: House, start: Start) -> Outcome:
    opening, won = isinstance(under, Opening), table.position.game.state.winner
    if start is Start.REMATCH:
        return to(Playing(), *games.begin(table, table.seating, same_people=True))
    if start is Start.SWAP:
        return (
            to(Playing(), *games.swap(table))
            if games.four_people(table)
            else to(under, say("swap.too_few"), ASK)
        )
    if start is Start.TEACH and table.under_way and not opening:
        return to(lessons.reminder(table.seating), Recite.STEP, ASK)
    seating = games.seating_for(start, table, house, at_opening=opening and not won)
    # After a dealt game that no flag asked for, the cards may be out again.
    if start is Start.NEW_GAME and house.asks and seating.dealt and not house.seating:
        outcome = to(Opening(), *games.leave(table, Seating()), ASK)
    elif start is Start.TEACH:
        outcome = to(
            lessons.from_the_start(seating), *games.leave(table, seating), Recite.STEP, ASK
        )
    else:
        outcome = to(Playing(), *games.begin(table, seating))
    # At the opening she has only just asked, so "new game" needs no second question.
    if not table.under_way or (opening and start is Start.NEW_GAME):
        return outcome
    return _confirm(
        under, say("ask.new_game" if start is Start.NEW_GAME else "ask.abandon"), outcome
    )


def _learn(lesson: Lesson, table: Table, meaning: Meaning) -> Outcome:
    asked = lesson.step.question
    if meaning is Reply.SKIP:
        return to(Playing(lesson), *games.into_play(table, say("lesson.skipped")))
    if meaning is Move.DONE and asked not in ("people", "deck"):
        return _teach(lesson, table, lesson.at + 1)
    if lesson.practice is None:
        after, seating = lessons.answered(lesson, meaning)
        return to(after, *games.leave(table, seating), Recite.STEP, ASK)
    if not isinstance(meaning, Move) or lesson.practice.position.refusal(meaning):
        return to(lesson, ASK)
    practice, events = replay(lesson.practice, recorder.answer(lesson.practice, meaning))
    told = Practised(practice, tuple(events))
    if practice.position.game.state.past:
        return to(lessons.go_to(lesson, lesson.at + 1, table.seating), told, Recite.STEP, ASK)
    return to(replace(lesson, practice=practice), told, ASK)


def _teach(lesson: Lesson, table: Table, at: int) -> Outcome:
    if at < len(lesson.steps):
        return to(lessons.go_to(lesson, max(at, 0), table.seating), Recite.STEP, ASK)
    return to(Playing(), *games.into_play(table, say("lesson.over")))
