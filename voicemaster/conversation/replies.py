"""What she says to words that change no mode: talk, an early answer, a thing she cannot do."""

from voicemaster.conversation.answers import context_of
from voicemaster.conversation.effects import Do, Effect, Recite, Say, say
from voicemaster.conversation.modes import Mode, Playing, Said, Via
from voicemaster.language.meanings import Was
from voicemaster.listening.decision import Ignore, Why
from voicemaster.rules.moves import CALLS, NAME, NAMINGS, VERDICTS, Move
from voicemaster.table.table import Table

# prompt: the answers that show the table to be a step ahead, and what she then missed
_AHEAD: dict[str, tuple[tuple[Move, ...], str]] = {
    "call": ((*NAMINGS, *VERDICTS), "call"),
    "lay": (NAMINGS, "call"),
    "claim": (VERDICTS, "claim"),
    "verdict": (NAMINGS, "verdict"),
    "reveal": (CALLS, "card"),
    "order": (CALLS, "order"),
}


def to_no_command(mode: Mode, table: Table, said: Said, words: Ignore) -> tuple[Effect, ...]:
    prompt, state = context_of(mode, table).prompt, table.position.game.state
    facts = {"sender": state.sender, "responder": state.responder}
    overheard = said.how.via is Via.SPOKEN and not words.addressed
    if prompt == "call" and words.meaning is Move.DONE and not (overheard and said.how.strict):
        return (Say("reply.nod", facts, once=overheard),)
    if isinstance(mode, Playing) and (missed := _missed(prompt, table, said, words)):
        return (Say(f"ask.missed_{missed}", facts, once=overheard),)
    if not words.addressed:
        return ()
    if words.why is Why.NOT_YOUR_CALL:
        return (say("reply.not_your_call", nation=context_of(mode, table).actor),)
    if isinstance(words.meaning, Was):
        return (say("unmended.dealt" if table.seating.dealt else "unmended.too_late"),)
    if words.meaning is None and words.why is not Why.DENIAL:
        private = table.seating.secret and prompt == "send"  # it may be a card, mistyped
        return *[Do.NOTE_MISS] * (not private), say("reply.unknown"), Recite.EXPECTED
    return (Recite.EXPECTED,)


def _missed(prompt: str, table: Table, said: Said, words: Ignore) -> str | None:
    """What she missed, if these words answer the prompt after this one."""
    if said.how.via is not Via.SPOKEN or said.how.window or said.how.strict or table.seating.dealt:
        return None
    past = table.position.game.state.past
    at_last_card = past and prompt in ("call", "lay") and words.meaning == NAME[past[-1].card]
    if said.just_asked and at_last_card:
        return None  # they are still crying out at it
    answers, what = _AHEAD.get(prompt, ((), ""))
    return what if words.meaning in answers else None
