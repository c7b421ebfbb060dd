"""The one public view of a session, for the JSON lines, the terminal and the phones."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from voicemaster.conversation.answers import Taps
from voicemaster.hearing.speakers import Voices
from voicemaster.language.context import Context
from voicemaster.language.meanings import Dial, Meaning
from voicemaster.rules.cards import Card, Faction, Nation
from voicemaster.rules.moves import Move, Prompt
from voicemaster.rules.seating import Seating
from voicemaster.rules.state import Rules, Standing, Victory
from voicemaster.session.movement import Movement
from voicemaster.session.seats import Seats


class Holding(NamedTuple):
    cards: tuple[Card, ...]  # with the one laid, which is the sender's until it is shown
    laid: Card | None


@dataclass(frozen=True)
class Snapshot:
    """Only `holdings` has cards that the whole table has not earned a look at."""

    ticket: int  # changes whenever an answer to the last snapshot would be stale
    context: Context  # for speech; also tells of the opening, a lesson, a pause and sleep
    voices: Voices  # for the ear alone: a screen may be told only whose are known
    question: str  # the open prompt, in her words
    answers: tuple[Meaning, ...]  # those worth a button
    taps: Taps
    can_undo: bool
    microphone: bool  # one works
    listening: bool  # and she waits for the table
    language: str
    settings: frozenset[Dial]  # those in force
    under_way: bool
    awaits_people: bool
    has_last: bool  # there is a game to go back to
    seating: Seating
    seats: Seats
    players: Mapping[Nation, str]
    evening: Mapping[Faction, int]  # wins by colour
    tally: Mapping[Faction, int]  # wins by who now plays each colour
    rules: Rules
    prompt: Prompt | Literal["faction"]
    turn: int
    sender: Nation
    responder: Nation
    actor: Nation  # who must answer the game's prompt
    call: Move | None
    claim: Card | None
    verdict: Move | None
    winner: Faction | None
    victory: Victory | None
    cards: Mapping[str, int]  # the size of each hand, and of "stack"
    standings: Mapping[Faction, Standing]
    trust: Mapping[Faction, int] | None  # None when she only narrates
    wants: Mapping[str, str | None] | None
    holdings: Mapping[Nation, Holding]  # people's, when she deals; each is for its own chair only
    moved: Movement
    practice: "Snapshot | None" = None  # the same, but with the lesson's practice on the board

    @property
    def computer(self) -> Faction | None:
        return self.seating.computer_side

    @property
    def choice(self) -> tuple[Card, ...] | None:
        """The cards of the nation that must choose one."""
        choosing = self.prompt in (Prompt.SEND, Prompt.ORDER) and self.actor in self.holdings
        return self.holdings[self.actor].cards if choosing else None

    @property
    def hand(self) -> tuple[Card, ...] | None:
        """The same, if every person may see them."""
        return None if self.seating.secret else self.choice

    def may_tap(self, meaning: Meaning, chair: Nation | None) -> bool:
        return self.taps.allows(meaning, chair)

    def as_json(self, every_chair: bool = False) -> dict[str, Any]:
        """The fields that scripts rely on. One that holds `every_chair` gets any person's hand."""
        factions = {faction: standing._asdict() for faction, standing in self.standings.items()}
        fields: dict[str, Any] = {
            "prompt": self.prompt,
            "turn": self.turn,
            "sender": self.sender,
            "responder": self.responder,
            "winner": self.winner,
            "victory": self.victory,
            "cards": dict(self.cards),
            "factions": factions,
            "players": dict(self.players),
            "evening": dict(self.evening),
        }
        if self.trust is not None:
            for faction, trust in self.trust.items():
                factions[faction]["trust"] = trust
            fields["wants"] = self.wants and dict(self.wants)
        if (hand := self.choice if every_chair else self.hand) is not None:
            fields["hand"] = list(hand)
        return fields
