"""What the journal holds: a game's set-up, then what happened. See docs/saved-games.md."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from voicemaster.config import RuleSettings, Strength
from voicemaster.genevieve.game import Act
from voicemaster.genevieve.mind import Kind, Reason, Scheme
from voicemaster.rules.cards import Card, Faction, Nation
from voicemaster.rules.moves import Move


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Computer(Stored):
    faction: Faction
    strength: Strength
    seed: int
    stack: tuple[Card, ...]


class Setup(Stored):
    started: str = ""  # ISO 8601
    rules: RuleSettings = Field(default_factory=RuleSettings)
    interventions: bool = True
    computer: Computer | None = None


class Decision(Stored):
    """A `Scheme`, with its fields named."""

    scheme: Kind
    nation: Nation | None = None
    what: str | None = None
    reason: Reason | None = None


class Acts(Stored):
    """An accepted answer and all that followed from it, or what followed from the deal."""

    kind: Literal["deal", "answer"]
    acts: tuple[Move | Decision, ...]

    @classmethod
    def of(cls, kind: Literal["deal", "answer"], acts: list[Act]) -> "Acts":
        return cls(kind=kind, acts=tuple(map(_stored, acts)))

    def played(self) -> list[Act]:
        return [
            act if isinstance(act, Move) else Scheme(act.scheme, act.nation, act.what, act.reason)
            for act in self.acts
        ]


class Undo(Stored):
    kind: Literal["undo"]
    steps: Annotated[int, Field(ge=1)]
    stack: tuple[Card, ...] | None = None  # the dealer's Stack, if it had to be shuffled
    transit: Card | None = None  # the computer's new card, if its last had been seen


class Redeal(Stored):
    """The cards were put away and laid out again, so the Stack's order is lost."""

    kind: Literal["redeal"]


Record = Annotated[Acts | Undo | Redeal, Field(discriminator="kind")]


def _stored(act: Act) -> Move | Decision:
    if isinstance(act, Move):
        return act
    return Decision(scheme=act.kind, nation=act.nation, what=act.what, reason=act.reason)
