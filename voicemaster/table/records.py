"""What the journal holds: a game's set-up, then what happened. See docs/saved-games.md."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from voicemaster.genevieve.game import Act
from voicemaster.genevieve.mind import Reason, Scheme, SchemeKind
from voicemaster.rules.cards import Card, Faction, Nation
from voicemaster.rules.events import Mendable
from voicemaster.rules.moves import Move
from voicemaster.settings.config import RuleSettings, Strength


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Dealer(Stored):
    """The program holds the cards."""

    seed: int
    stack: tuple[Card, ...]
    computer: tuple[Nation, ...]  # its chairs at the deal
    strength: Strength  # it may take a chair later


class Setup(Stored):
    started: str = ""  # ISO 8601
    rules: RuleSettings = Field(default_factory=RuleSettings)
    interventions: bool = True
    dealer: Dealer | None = None
    names: dict[Nation, str] = Field(default_factory=dict)
    swapped: bool | None = None  # the teams are new, so the evening's tally starts again


class Decision(Stored):
    """A `Scheme`, with its fields named."""

    scheme: SchemeKind
    nation: Nation | None = None
    what: str | None = None
    reason: Reason | None = None


StoredActs = tuple[Move | Decision, ...]


class Entry(Stored):
    at: int | None = None  # Unix time, which the store fills in


class Acts(Entry):
    """An accepted answer and all that followed from it, or what followed from the deal."""

    kind: Literal["deal", "answer"]
    acts: StoredActs


class Undo(Entry):
    kind: Literal["undo"]
    steps: Annotated[int, Field(ge=1)]
    stack: tuple[Card, ...] | None = None  # the dealer's Stack, if it had to be shuffled
    transit: Card | None = None  # the computer's new card, if its last had been seen
    lifted: bool = False  # between rivals, a card that was seen goes back to the sender
    acts: StoredActs = ()  # what the computer did next, if the prompt fell to it


class Redeal(Entry):
    """The cards were put away and laid out again, so the Stack's order is lost."""

    kind: Literal["redeal"]


class Concede(Entry):
    kind: Literal["concede"]
    faction: Faction


class Mend(Entry):
    kind: Literal["repair"]
    who: Faction | Nation
    what: Mendable
    number: Annotated[int, Field(ge=0)]
    acts: StoredActs = ()  # what she decided next, if it cancelled an order of hers


class Resettle(Entry):
    """The card of the turn just ended was this one."""

    kind: Literal["resettle"]
    card: Card
    acts: StoredActs = ()  # what she decided next


class TakeBack(Entry):
    kind: Literal["take_back"]


class Reseat(Entry):
    kind: Literal["reseat"]
    nation: Nation
    computer: bool
    acts: StoredActs = ()  # what the computer did next, if the prompt fell to it


class Rename(Entry):
    kind: Literal["rename"]
    names: dict[Nation, str]  # all of them


Record = Annotated[
    Acts | Undo | Redeal | Concede | Mend | Resettle | TakeBack | Reseat | Rename,
    Field(discriminator="kind"),
]


def stored(acts: Iterable[Act]) -> StoredActs:
    return tuple(
        act
        if isinstance(act, Move)
        else Decision(scheme=act.kind, nation=act.nation, what=act.what, reason=act.reason)
        for act in acts
    )


def played(acts: StoredActs) -> list[Act]:
    return [
        act if isinstance(act, Move) else Scheme(act.scheme, act.nation, act.what, act.reason)
        for act in acts
    ]
