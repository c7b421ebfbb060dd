"""Picks a variant for each line: the most specific, then the least used."""

import copy
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from voicemaster.narration import templates
from voicemaster.narration.bank import Bank
from voicemaster.narration.line import Line
from voicemaster.rules.cards import CARDS, Card, Faction, Nation
from voicemaster.rules.moves import Prompt

Variant = tuple[str, int]  # a pool, and a place in it
Urged = frozenset[tuple[int, str]]  # by turn: calls, verdicts and cards

PRACTICE = 2  # answers to a prompt before its reminder fades, and again after a slip
REVEALS = 4  # the same for "turn the card over", since a card seen too soon spoils the turn
_PERSONAL = ("quip.", "owned.")  # said to a person, whichever nation it was


@dataclass
class Memory:
    """What she remembers of this evening's table. It outlasts a restart."""

    uses: Counter[str] = field(default_factory=Counter)  # of each line, and of each variant
    answered: Counter[Prompt] = field(default_factory=Counter)
    rusty: Counter[Prompt] = field(default_factory=Counter)  # answers still owed since a slip
    resting: set[str] = field(default_factory=set)  # see `Narrator.every_other`
    suits: set[Card] = field(default_factory=set)  # the cards that she gives with their suit
    learning: bool = False  # the table asked to be taught, so she explains as things come up
    urged: Urged = frozenset()
    aside: int = 0  # the turn of her latest in this game
    winner: Faction | None = None  # of the game that has just ended


class Narrator:
    """The public attributes may be set at any time, `bank` too, which changes her language."""

    def __init__(self, bank: Bank, offset: int = 0) -> None:
        """`offset` is where each list of variants starts, so that evenings need not be alike."""
        self.bank = bank
        self.memory = Memory()
        self.brief = False
        self.roll_call = False  # she is able to learn voices
        self.touch = False  # nobody listens, so answers are typed or tapped
        self.phones = False  # the page is served, so they are tapped
        self.page_down = False  # it is wanted, and cannot be served yet
        self.names: Mapping[Nation, str] = {}
        self.tally: Mapping[Faction, int] = {}  # the evening's wins, as of the latest
        self._offset = offset

    @property
    def urged(self) -> Urged:
        return self.memory.urged

    @urged.setter
    def urged(self, urged: Urged) -> None:
        self.memory.urged = urged

    def line(self, line_id: str, mood: int = 0, **facts: Any) -> Line:
        """`mood` is her trust in whoever the line is about."""
        assert facts.keys() == self.bank.specs[line_id].variables, f"{line_id} got {sorted(facts)}"
        return self.pick(line_id, facts, mood)

    def pick(
        self, line_id: str, facts: Mapping[str, Any], mood: int = 0, known: bool | None = None
    ) -> Line:
        """The same, from more facts than the line needs. A prompt may be `known` to the table."""
        usual = ("known", "say") if known else ("say",)
        if self.brief:
            pools = usual if known is False else ("brief", *usual)
            return self._say(line_id, self._variants(line_id, *pools), facts)
        lesson = self._variants(line_id, "learning") if self.memory.learning else []
        if lesson and lesson == self._fresh(line_id, "learning"):
            return self._say(line_id, lesson, facts)
        if not self.has_said(line_id) and (first := self._variants(line_id, "first")):
            return self._say(line_id, first, facts)
        once = self._fresh(line_id, "once")
        flourishes = self._moody(line_id, mood) + (
            once if once and self.every_other(line_id) else []
        )
        return self._say(line_id, flourishes or self._variants(line_id, *usual), facts)

    def plain(self, line_id: str, facts: Mapping[str, Any]) -> Line:
        """The line with no explanation and no flourish."""
        return self._say(line_id, self._variants(line_id, *["brief"] * self.brief, "say"), facts)

    def of_computer(self, line_id: str, facts: Mapping[str, Any]) -> Line:
        """The line as it is said to the computer, which leaves the people's explanation unspent."""
        line = self._say(line_id, self._variants(line_id, "computer", "say"), facts)
        self.memory.uses[line_id] -= 1
        return replace(line, to_computer=True)

    def flourish(self, line_id: str, facts: Mapping[str, Any], mood: int = 0) -> list[Line]:
        """A line that the game can do without: none if she is brief or would repeat herself."""
        fresh = self._moody(line_id, mood) + self._fresh(line_id, "say")
        return [self._say(line_id, fresh, facts)] if fresh and not self.brief else []

    def every_other(self, occasion: str) -> bool:
        """True the first time in a game, then by turns, so that her wit lasts the evening."""
        self.memory.resting ^= {occasion}
        return occasion in self.memory.resting

    def has_said(self, line_id: str) -> bool:
        return self.memory.uses[line_id] > 0

    def knows(self, prompt: Prompt) -> bool:
        """Whether the table can do without her reminder. To ask for brevity is to say so."""
        needed = 0 if self.brief else REVEALS if prompt is Prompt.REVEAL else PRACTICE
        return self.memory.answered[prompt] >= needed and not self.memory.rusty[prompt]

    def answered(self, prompt: Prompt) -> None:
        self.memory.winner = None
        self.memory.answered[prompt] += 1
        self.memory.rusty -= Counter([prompt])

    def slipped(self, *prompts: Prompt) -> None:
        """Her reminders come back: for these prompts, or else for all."""
        self.memory.rusty |= Counter(dict.fromkeys(prompts or Prompt, PRACTICE))

    def use_deck(self, ordinary: bool) -> None:
        self.memory.suits = set(CARDS if ordinary else ())

    def named(self, card: Card) -> None:
        """The table has used this card's name, so it no longer needs the suit."""
        self.memory.suits.discard(card)

    def new_game(self) -> None:
        self.memory.urged, self.memory.resting, self.memory.aside = frozenset(), set(), 0

    def new_evening(self) -> None:
        """Other people may have sat down, so she starts afresh."""
        self.memory, self._offset = Memory(), self._offset + 1

    def rehearsal(self) -> "Narrator":
        """A copy, to learn what she would say without using it up."""
        other = copy.copy(self)
        other.memory = Memory(**{key: copy.copy(one) for key, one in vars(self.memory).items()})
        return other

    def _variants(self, line_id: str, *pools: str) -> list[Variant]:
        """Those of the first of these pools that the line has."""
        for pool in pools:
            if size := len(self.bank.pools[line_id].get(pool, ())):
                return [(pool, (at + self._offset) % size) for at in range(size)]
        return []

    def _fresh(self, line_id: str, pool: str) -> list[Variant]:
        uses = self.memory.uses
        return [one for one in self._variants(line_id, pool) if not uses[_key(line_id, one)]]

    def _moody(self, line_id: str, mood: int) -> list[Variant]:
        return self._fresh(line_id, "warm" if mood > 0 else "cold") if mood else []

    def _say(self, line_id: str, variants: list[Variant], facts: Mapping[str, Any]) -> Line:
        spec, nouns, uses = self.bank.specs[line_id], self.bank.nouns, self.memory.uses
        pool, at = variant = min(variants, key=lambda one: uses[_key(line_id, one)])
        uses.update([line_id, _key(line_id, variant)])
        by = "say" if not self.touch else "tap" if self.phones else "type"
        facts = {name: facts[name] for name in spec.variables} | {"by": by}
        template, personal = self.bank.pools[line_id][pool][at], line_id.startswith(_PERSONAL)
        text = templates.render(template, facts, nouns, self.names, personal)
        return Line(line_id, nouns.with_suits(text, self.memory.suits), spec.essential)


def _key(line_id: str, variant: Variant) -> str:
    """By place, not by text, so that a joke is not told again in another language."""
    return f"{line_id}/{variant[0]}/{variant[1]}"
