"""Her one aside after a turn: owning bad advice, else what she has noticed, else a quip."""

from collections.abc import Iterator
from typing import Any

from voicemaster.genevieve import memory
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.cards import FACTION, OBJECTIVES, RIVAL, Card
from voicemaster.rules.moves import CALLS, CARD_OF, DENOUNCE, Move
from voicemaster.rules.state import Fate, Played, State

QUIP_GAP = 4  # turns from any aside to the next mere quip
_COMMON = ("brink", "liar")  # these remarks come up so often that they wait as long


def outcome(played: Played) -> str:
    """How the turn went, as the lines of [outcome] and [last] name it."""
    caught = played.fate is Fate.INTERCEPTED
    if played.call is Move.PASS:
        return "passed"
    if played.call is not Move.CAPTURE:
        return "denounced" if caught else "missed"
    if played.card is Card.COUNTER_SPY:
        return "counter_spy"
    if played.lied:
        return "lie_caught" if caught else "lie_believed"
    return "truth_believed" if caught else "truth_doubted"


def facts_of(played: Played) -> dict[str, Any]:
    return {
        "turn": played.turn,
        "sender": played.sender,
        "responder": played.responder,
        "card": played.card,
        "claim": played.claim or CARD_OF.get(played.call),
    }


def blunder(narrator: Narrator, played: Played) -> str | None:
    """What she urged in that turn, if it was done and went wrong, as [owned] names it."""
    urged = {what for turn, what in narrator.urged if turn == played.turn}
    if played.fate is Fate.INTERCEPTED:
        return "mission" if played.card in urged else None
    if played.verdict in urged:
        return "verdict"
    if played.call not in urged:
        return None
    if played.call is Move.PASS:
        return "pass" if played.card in OBJECTIVES else None
    if played.call is Move.CAPTURE:
        return "trap" if played.card is Card.COUNTER_SPY else "capture"
    return "denounce"


def aside(narrator: Narrator, scene: Scene, played: Played, busy: bool) -> list[Line]:
    """If she is `busy` with a scheme, there is no room for a mere quip."""
    if lines := _aside(narrator, scene, played, busy):
        narrator.memory.aside = played.turn
    return lines


def _aside(narrator: Narrator, scene: Scene, played: Played, busy: bool) -> list[Line]:
    facts, state = facts_of(played), _just_after(scene.state, played)
    if mistake := blunder(narrator, played):
        victim = played.sender if mistake == "mission" else played.responder
        if victim not in scene.seating.computer:
            line_id = "owned.fatal" if state.winner else f"owned.{mistake}"
            return [narrator.pick(line_id, {"nation": victim, "faction": FACTION[victim]})]
    if state.winner:
        return []
    for noticed in memory.remarks(state):
        if noticed.id in _COMMON and not _rested(narrator, played):
            continue
        about = {"faction": noticed.faction, "rival": RIVAL[noticed.faction]}
        facts |= about | {"count": noticed.number}
        if lines := narrator.flourish(f"remark.{noticed.id}", facts):
            return lines
    if busy or mistake or {played.sender, played.responder} <= scene.seating.computer:
        return []
    for name in _quips(narrator, played):
        if lines := narrator.flourish(name, facts, scene.trust(played.responder)):
            return lines
    return []


def _quips(narrator: Narrator, played: Played) -> Iterator[str]:
    advised = {what for turn, what in narrator.urged if turn == played.turn and what in CALLS}
    if advised and played.call not in advised:
        caught, named = played.fate is Fate.INTERCEPTED, DENOUNCE[played.card] in advised
        if caught != named:
            yield "quip.knew_better" if caught else "quip.told_you"
    if not _rested(narrator, played):
        return
    let_slip = played.call is Move.PASS and played.card in OBJECTIVES
    if let_slip or played.call is not Move.PASS:
        winner, loser = played.sender, played.responder
        if played.fate is Fate.INTERCEPTED:
            winner, loser = loser, winner
        name = min(f"{winner}_up", f"{loser}_down", key=lambda one: _mentions(narrator, one))
        # Every nation is drawn once in an evening before her other quips take turns with them.
        if not _mentions(narrator, name) or narrator.every_other("character"):
            yield f"character.{name}"
    yield "quip.let_slip" if let_slip else f"quip.{outcome(played)}"


def _rested(narrator: Narrator, played: Played) -> bool:
    opening = not (narrator.memory.aside or any(narrator.tally.values()))  # of the evening
    return opening or played.turn - narrator.memory.aside >= QUIP_GAP


def _mentions(narrator: Narrator, name: str) -> int:
    nation = name.partition("_")[0]
    return sum(narrator.memory.uses[f"character.{nation}_{way}"] for way in ("up", "down"))


def _just_after(state: State, played: Played) -> State:
    """The computer may have played on since that turn."""
    later = [one for one in state.past if one.turn > played.turn]
    if not later:
        return state
    return state._replace(past=state.past[: -len(later)], standings=later[0].standings, winner=None)
