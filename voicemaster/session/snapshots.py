"""Takes the snapshot of a host."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicemaster.conversation.answers import context_of, offered, taps
from voicemaster.conversation.lesson import Lesson
from voicemaster.conversation.modes import Asking, Manner, Opening, Paused, Playing, bottom
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.rules.cards import Nation
from voicemaster.rules.events import Event
from voicemaster.rules.moves import Prompt
from voicemaster.session.dialogue import Dialogue
from voicemaster.session.host import Host
from voicemaster.session.movement import movement
from voicemaster.session.snapshot import Holding, Snapshot
from voicemaster.session.speakers import Speakers
from voicemaster.table.table import Table


def take(
    host: Host, dialogue: Dialogue, speakers: Speakers, speech: Manner, microphone: bool
) -> Snapshot:
    mode, table = host.mode, host.sitting.table
    asked = mode
    while isinstance(asked, Paused):
        asked = asked.under
    prompt = context_of(asked, table).prompt if isinstance(asked, Asking) else table.position.prompt
    now = Snapshot(
        ticket=host.ticket,
        context=speakers.context(speech),
        voices=speakers.prints.voices,
        question=host.asked.text,
        answers=offered(mode, table),
        taps=taps(mode, table),
        can_undo=isinstance(mode, Asking)
        or bool(dialogue.recent.renamed)
        or (isinstance(mode, Lesson) and mode.can_go_back)
        or (isinstance(mode, Playing) and bool(table.steps or mode.skipped))
        or (isinstance(mode, Opening) and table.won),
        microphone=microphone,
        listening=microphone and not host.speech_queue.busy,
        language=host.dials.preferences.config.language,
        settings=host.dials.in_force,
        under_way=table.under_way,
        awaits_people=table.awaits_people and mode == Playing(),
        has_last=host.sitting.store.has_last,
        seating=table.seating,
        seats=host.usher.seats,
        players=host.narrator.names,
        evening=host.sitting.store.evening(),
        tally=host.tally(),
        prompt="faction" if prompt == "faction" else Prompt(prompt),
        holdings=_holdings(table),
        **_board(table, host.sitting.latest),
    )
    lesson, last = bottom(mode), host.practised
    practice = (lesson.practice or (last and last.table)) if isinstance(lesson, Lesson) else None
    if not practice:
        return now
    board = _board(practice, last.events if last else ())
    return replace(now, practice=replace(now, holdings={}, **board))


def _board(table: Table, latest: Sequence[Event]) -> dict[str, Any]:
    state, mind = table.position.game
    wants = mind.wants if mind else None
    if wants and wants.kind is SchemeKind.LAY and table.seating.dealt:
        wants = None  # she sees the card go down for herself
    sizes: dict[str, int] = {nation: hand.size for nation, hand in state.hands.items()}
    return {
        "rules": state.rules,
        "turn": state.turn,
        "sender": state.sender,
        "responder": state.responder,
        "actor": table.position.actor,
        "call": state.call,
        "claim": state.claim,
        "verdict": state.verdict,
        "winner": state.winner,
        "victory": state.victory,
        "cards": sizes | {"stack": len(state.stack)},
        "standings": state.standings,
        "trust": mind.trust if mind else None,
        "wants": wants and {"kind": wants.kind, "nation": wants.nation, "what": wants.what},
        "moved": movement(table, latest),
    }


def _holdings(table: Table) -> dict[Nation, Holding]:
    (state, _), cards = table.position
    if cards is None or state.winner:  # after a win, people may change chairs
        return {}
    return {
        nation: Holding(cards.hands[nation], cards.transit if nation is state.sender else None)
        for nation in table.seating.people
    }
