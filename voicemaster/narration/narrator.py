"""Picks a variant for each line: the most specific, then the least used."""

import copy
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from voicemaster.narration import templates
from voicemaster.narration.bank import Bank
from voicemaster.narration.line import Line
from voicemaster.rules.cards import Nation

Variants = tuple[str, ...]
_PERSONAL = ("quip.", "owned.")  # said to a person, whichever of their nations it was


class Narrator:
    """The public attributes may be set at any time, `bank` too, which changes her language."""

    def __init__(self, bank: Bank, offset: int = 0) -> None:
        """`offset` is where each list of variants starts, so that evenings need not be alike."""
        self.bank = bank
        self.learning = False  # the table asked to be taught, so she explains as things come up
        self.brief = False
        self.touch = False  # nobody listens, so answers are typed or tapped
        self.phones = False  # the page is served, so they are tapped
        self.page_down = False  # it is wanted, and cannot be served yet
        self.names: Mapping[Nation, str] = {}
        self.urged: frozenset[tuple[int, str]] = frozenset()  # by turn: calls, verdicts and cards
        self._offset = offset
        self._said: frozenset[str] = frozenset()
        self._taught: frozenset[str] = frozenset()
        self._resting: frozenset[str] = frozenset()  # see `every_other`
        self._uses: Counter[tuple[str, str]] = Counter()

    def line(self, line_id: str, mood: int = 0, **facts: Any) -> Line:
        """`mood` is her trust in whoever the line is about."""
        assert facts.keys() == self.bank.specs[line_id].variables, f"{line_id} got {sorted(facts)}"
        return self.pick(line_id, facts, mood)

    def pick(self, line_id: str, facts: Mapping[str, Any], mood: int = 0) -> Line:
        """The same, from more facts than the line needs."""
        pools = self.bank.pools[line_id]
        if self.brief:
            return self.plain(line_id, facts)
        if self.learning and line_id not in self._taught and "learning" in pools:
            self._taught |= {line_id}
            return self._least_used(line_id, pools["learning"], facts)
        if line_id not in self._said and "first" in pools:
            return self._least_used(line_id, pools["first"], facts)
        once = self._fresh(line_id, "once") if self.every_other(line_id) else ()
        flourishes = self._moody(line_id, mood) + once
        return self._least_used(line_id, flourishes or self._rotated(pools["say"]), facts)

    def plain(self, line_id: str, facts: Mapping[str, Any]) -> Line:
        """The line with no explanation and no flourish."""
        pools = self.bank.pools[line_id]
        variants = (self.brief and pools.get("brief")) or self._rotated(pools["say"])
        return self._least_used(line_id, variants, facts)

    def of_computer(self, line_id: str, facts: Mapping[str, Any]) -> Line:
        """The line as it is said to the computer, which leaves the people's explanation unspent."""
        pools, said = self.bank.pools[line_id], self._said
        line = self._least_used(line_id, pools.get("computer", pools["say"]), facts)
        self._said = said
        return replace(line, to_computer=True)

    def flourish(self, line_id: str, facts: Mapping[str, Any], mood: int = 0) -> list[Line]:
        """A line that the game can do without: none if she is brief or would repeat herself."""
        fresh = self._moody(line_id, mood) + self._fresh(line_id, "say")
        return [self._least_used(line_id, fresh, facts)] if fresh and not self.brief else []

    def every_other(self, occasion: str) -> bool:
        """True the first time in a game, then by turns, so that her wit lasts the evening."""
        self._resting ^= {occasion}
        return occasion in self._resting

    def has_said(self, line_id: str) -> bool:
        return line_id in self._said

    def new_game(self) -> None:
        self.urged, self._resting = frozenset(), frozenset()

    def new_evening(self) -> None:
        """Every flourish is fresh again, but what has been explained stays explained."""
        self._uses, self._offset = Counter(), self._offset + 1

    def rehearsal(self) -> "Narrator":
        """A copy, to learn what she would say without using it up."""
        other = copy.copy(self)
        other._uses = self._uses.copy()
        return other

    def _rotated(self, variants: Variants) -> Variants:
        start = self._offset % (len(variants) or 1)
        return variants[start:] + variants[:start]

    def _fresh(self, line_id: str, pool: str) -> Variants:
        variants = self._rotated(self.bank.pools[line_id].get(pool, ()))
        return tuple(one for one in variants if not self._uses[line_id, one])

    def _moody(self, line_id: str, mood: int) -> Variants:
        return self._fresh(line_id, "warm" if mood > 0 else "cold") if mood else ()

    def _least_used(self, line_id: str, variants: Variants, facts: Mapping[str, Any]) -> Line:
        spec = self.bank.specs[line_id]
        variant = min(variants, key=lambda one: self._uses[line_id, one])
        self._uses[line_id, variant] += 1
        self._said |= {line_id}
        by = "say" if not self.touch else "tap" if self.phones else "type"
        facts = {name: facts[name] for name in spec.variables} | {"by": by}
        names = {
            nation: self.bank.nouns.audible(nation, name)
            for nation, name in self.names.items()
            if nation in facts.values() or not line_id.startswith(_PERSONAL)
        }
        text = templates.render(variant, facts, self.bank.nouns, names)
        return Line(line_id, text, spec.essential)
