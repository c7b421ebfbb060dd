"""Which meanings answer a mode. The grammar, typed input, help and the buttons all ask here."""

from dataclasses import replace
from typing import NamedTuple, assert_never

from voicemaster.conversation import games
from voicemaster.conversation.lesson import Lesson
from voicemaster.conversation.modes import (
    TYPING,
    Asking,
    Asleep,
    Confirm,
    DidYouSay,
    House,
    Manner,
    Mode,
    Opening,
    Paused,
    Playing,
    Timeout,
    Via,
    WhoConcedes,
    bottom,
)
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.language.context import ANSWERS, Context
from voicemaster.language.meanings import (
    Count,
    Deck,
    Dial,
    Meaning,
    People,
    Query,
    Reply,
    Side,
    Start,
    Steer,
    Topic,
    detail,
)
from voicemaster.rules.cards import MEMBERS, Faction, Nation
from voicemaster.rules.moves import CALLS, NAMINGS, VERDICTS, Move, Prompt, Refusal
from voicemaster.table.table import Table

# The order in which answers are offered.
_ORDER: tuple[Meaning, ...] = (
    Start.REMATCH, Steer.RESUME, Start.NEW_GAME, Start.SWAP, Start.TEACH, Steer.REDEAL, *People,
    *Deck, Start.NO_CARDS, Start.COMPUTER_BLUE, Start.COMPUTER_RED, Reply.WAKE, *Side, Reply.YES,
    Reply.NO, Move.DONE, *VERDICTS, *NAMINGS, *CALLS, Move.REFUSE, Reply.SKIP, Query.ADVICE,
)  # fmt: skip
# Accepted, but they only correct an earlier answer or do what another does.
_UNOFFERED: dict[str, tuple[Meaning, ...]] = {
    "denounce": CALLS,
    "claim": (Reply.NO,),
    "verdict": NAMINGS,
    "people": (Move.DONE,),
    "deck": (Move.DONE,),
}
# A button can begin any kind of game at any time. Words for these count only between games.
_BY_TOUCH = frozenset[Meaning]({Start.COMPUTER, Start.COMPUTER_BLUE, Start.COMPUTER_RED})
_WAITING = (Steer.PAUSE, Steer.RESUME, Reply.WAKE)


def context_of(mode: Mode, table: Table, how: Manner = TYPING) -> Context:
    state = (
        mode.practice if isinstance(mode, Lesson) and mode.practice else table
    ).position.game.state
    corrigible = table.since_shown and not isinstance(bottom(mode), Lesson)
    context = _context_of(mode, table, how)
    return replace(
        context,
        extra=context.extra | _BY_TOUCH if how.via is Via.TAPPED else context.extra,
        strict=how.strict,
        sender=state.sender,
        responder=state.responder,
        dealt=table.seating.dealt,
        last_card=state.past[-1].card if corrigible else None,
        names=tuple((one, table.names[one]) for one in table.seating.people if one in table.names),
    )


def _context_of(mode: Mode, table: Table, how: Manner) -> Context:
    match mode:
        case Playing() if table.awaits_people:  # someone at the keyboard needs no chair
            moves = (*NAMINGS, *CALLS) if how.via is Via.TYPED else ()
            return Context("paused", extra=frozenset(moves))
        case Playing():
            return replace(_in_play(table, how), before=_before(table, how))
        case Opening() if table.position.game.state.winner:
            calls = () if table.seating.dealt else CALLS
            return Context("over", extra=frozenset({*calls, Start.TEACH}))
        case Opening():
            return Context("opening", how.window)
        case Lesson(practice=practice) if practice:
            return replace(_in_play(practice, how), extra=ANSWERS["lesson"])
        case Lesson():
            asked = mode.step.question
            prompt = asked if asked in ("people", "deck") else "lesson"
            return Context(prompt, how.window, naming=asked == "names")
        case Asleep():
            return Context("asleep")
        case Paused():
            return Context("paused")
        case Asking(under, question):
            match question:
                case DidYouSay(meaning):
                    beneath = context_of(under, table, how._replace(window=False))
                    return Context("confirm", doubted=meaning, under=beneath)
                case Confirm():
                    return Context("confirm")
                case WhoConcedes():
                    return Context("faction")
    assert_never(mode)


def _in_play(table: Table, how: Manner) -> Context:
    position, order = table.position, table.position.game.order
    laying = order and order.kind is SchemeKind.LAY and position.prompt is Prompt.ORDER
    prompt = "lay" if laying else position.prompt.value
    closed: set[Meaning] = {*Move} - {*position.answers}
    if not position.game.mind:
        closed.add(Query.ADVICE)
    if position.cards:
        closed.add(Reply.NO)  # she sees a Counter Spy for herself, so never asks
    if how.via is Via.SPOKEN and table.seating.secret and prompt in ("send", "order"):
        closed.update(NAMINGS)  # a rival could say it too, and learn from her refusal
    ordered = order.nation if order and prompt == "order" else None
    return Context(prompt, how.window, closed=ANSWERS[prompt] & closed, ordered=ordered)


def _before(table: Table, how: Manner) -> Context | None:
    """What "no, wait" would reopen: an answer of this turn, or whatever she is reading back."""
    if len(table.steps) < how.breath:
        return None
    before, move, _ = table.steps[-how.breath]
    same_turn = before.game.state.past == table.position.game.state.past
    if not (isinstance(move, Move) and (same_turn or how.window)):
        return None
    earlier = table._replace(position=before, steps=())
    return context_of(Playing(), earlier, Manner(how.via, strict=how.strict))


def offered(mode: Mode, table: Table) -> tuple[Meaning, ...]:
    """What is worth a button, or naming when she says what she expects."""
    now = context_of(mode, table)
    answers = set(now.answers) - {*_UNOFFERED.get(now.prompt, ())}
    if now.prompt == "paused":
        return (Steer.RESUME,)
    if isinstance(mode, Opening):
        answers -= {*CALLS} if table.steps else {Steer.RESUME, Steer.REDEAL}
        answers -= {Steer.REDEAL} if table.seating.dealt else set()
    if not games.four_people(table):
        answers.discard(Start.SWAP)
    if isinstance(mode, Lesson) and mode.practice:
        table = mode.practice
        answers.discard(Move.DONE)
    if table.position.game.state.ultimatum:
        answers.discard(Query.ADVICE)
    # Between rivals, a refusal would tell what the hand lacks.
    if not (table.seating.secret and now.prompt in ("send", "order")):
        answers -= {move for move in Move if table.position.refusal(move)}
    return tuple(one for one in _ORDER if one in answers)


def is_secret(table: Table, meaning: Meaning) -> bool:
    """Whether it tells of a rival's hand: the card that is sent, or one that is not there."""
    if not (table.seating.secret and meaning in NAMINGS):
        return False
    lacking = table.position.refusal(Move(meaning)) is Refusal.NOT_IN_HAND
    return lacking or table.position.prompt is Prompt.SEND


class Taps(NamedTuple):
    """Who may tap what. Between rivals, a move comes only from the chair whose move it is."""

    context: Context
    guarded: bool
    mover: Nation | None  # None while no move is asked of anyone
    side: Faction | None  # whose yes it must be
    between: bool  # no game is in play, so a screen with no chair may choose the next

    def allows(self, meaning: Meaning, chair: Nation | None) -> bool:
        if not self.context.takes(meaning) or not self.guarded:
            return self.context.takes(meaning)
        if meaning is Reply.YES and self.context.doubted:
            meaning = self.context.doubted
        if self.mover and (isinstance(meaning, Move) or meaning is Query.ADVICE):
            return chair is self.mover
        if isinstance(meaning, Side):
            return chair in MEMBERS[Faction(detail(meaning))]
        if meaning is Reply.YES and self.side:
            return chair in MEMBERS[self.side]
        harmless = isinstance(meaning, Topic | Count | Query | Dial) or meaning in _WAITING
        learns = self.context.prompt == "lesson" and meaning in (Move.DONE, Reply.SKIP)
        begins = isinstance(meaning, Start | Deck | Reply) or meaning is Steer.LAST_GAME
        return chair is not None or harmless or learns or (begins and self.between)


def taps(mode: Mode, table: Table) -> Taps:
    playing = bottom(mode) == Playing() and not table.position.game.state.winner
    asked = mode.question if isinstance(mode, Asking) else None
    return Taps(
        context_of(mode, table, Manner(Via.TAPPED)),
        guarded=table.seating.secret and (playing or bool(table.steps)),
        mover=table.position.actor if playing else None,
        side=asked.side if isinstance(asked, Confirm) else None,
        between=not table.under_way or isinstance(bottom(mode), Opening),
    )


def timeouts(mode: Mode, table: Table, house: House) -> tuple[Timeout, ...]:
    """What she may do if the table stays silent."""
    now = context_of(mode, table)
    sleep = (Timeout.SLEEP,) if house.sleeps and now.prompt != "asleep" else ()
    if now.prompt in ("paused", "over", "asleep"):
        return sleep
    if now.doubted:
        return Timeout.LAPSE, *sleep
    return Timeout.REMINDER, *[Timeout.WHICH_CARD] * (now.prompt == "reveal"), *sleep
