"""Takes the snapshot of a host."""

from itertools import takewhile

from voicemaster.conversation.answers import context_of, offered, taps
from voicemaster.conversation.lesson import Lesson
from voicemaster.conversation.modes import Asking, Manner, Paused, Playing
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.narration.table_events import Undone
from voicemaster.rules.cards import Nation
from voicemaster.rules.events import Drew, Handed
from voicemaster.rules.moves import Prompt
from voicemaster.session.dialogue import Dialogue
from voicemaster.session.host import Host
from voicemaster.session.snapshot import Holding, Snapshot
from voicemaster.session.speakers import Speakers
from voicemaster.table.table import Table


def snapshot(
    host: Host, dialogue: Dialogue, speakers: Speakers, speech: Manner, microphone: bool
) -> Snapshot:
    mode, table, latest = host.mode, host.sitting.table, host.sitting.latest
    state, mind = table.position.game
    wants = mind.wants if mind else None
    if wants and wants.kind is SchemeKind.LAY and table.seating.dealt:
        wants = None  # she sees the card go down for herself
    moved = [one for one in table.events_of(len(table.steps)) if isinstance(one, Handed | Drew)]
    drew = takewhile(lambda one: isinstance(one, Drew), reversed(moved))
    taken_back = (event for one in latest if isinstance(one, Undone) for event in one.events)
    asked = mode
    while isinstance(asked, Paused):
        asked = asked.under
    prompt = context_of(asked, table).prompt if isinstance(asked, Asking) else table.position.prompt
    return Snapshot(
        ticket=host.ticket,
        context=speakers.context(speech),
        voices=speakers.prints.voices,
        question=host.asked.text,
        answers=offered(mode, table),
        taps=taps(mode, table),
        can_undo=isinstance(mode, Asking)
        or bool(dialogue.recent.renamed)
        or (isinstance(mode, Lesson) and mode.can_go_back)
        or (isinstance(mode, Playing) and bool(table.steps or mode.skipped)),
        microphone=microphone,
        listening=microphone and not host.speech_queue.busy,
        language=host.dials.preferences.config.language,
        settings=host.dials.in_force,
        under_way=table.under_way,
        has_last=host.sitting.store.has_last,
        seating=table.seating,
        seats=host.usher.seats,
        players=host.narrator.names,
        evening=host.sitting.store.evening(),
        rules=state.rules,
        prompt="faction" if prompt == "faction" else Prompt(prompt),
        turn=state.turn,
        sender=state.sender,
        responder=state.responder,
        actor=table.position.actor,
        call=state.call,
        claim=state.claim,
        verdict=state.verdict,
        winner=state.winner,
        victory=state.victory,
        cards={nation: hand.size for nation, hand in state.hands.items()}
        | {"stack": len(state.stack)},
        standings=state.standings,
        trust=mind.trust if mind else None,
        wants=wants and {"kind": wants.kind, "nation": wants.nation, "what": wants.what},
        holdings=_holdings(table),
        handoff=next((one for one in reversed(moved) if isinstance(one, Handed)), None),
        drew=tuple(one.nation for one in drew if isinstance(one, Drew))[::-1],
        just_moved=any(isinstance(one, Handed | Drew) for one in latest),
        undone=tuple(one for one in taken_back if isinstance(one, Handed | Drew)),
    )


def _holdings(table: Table) -> dict[Nation, Holding]:
    (state, _), cards = table.position
    if cards is None or state.winner:  # after a win, people may change chairs
        return {}
    return {
        nation: Holding(cards.hands[nation], cards.transit if nation is state.sender else None)
        for nation in table.seating.people
    }
