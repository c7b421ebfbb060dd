"""Seats the phones. Only a hand's own side can give it away: see "Who may take a chair" in
docs/phones.md.
"""

from collections.abc import Iterator
from itertools import count
from typing import assert_never

from voicemaster.conversation.effects import Say, say
from voicemaster.language.meanings import Chair
from voicemaster.rules.cards import FACTION, MEMBERS, NATIONS, Nation
from voicemaster.session import inputs
from voicemaster.session.chairs import Chairs, game_key
from voicemaster.session.inputs import Named
from voicemaster.session.seats import GRANTED_AFTER, LAPSES_AFTER, Refused, Request, Seats
from voicemaster.session.sitting import Sitting
from voicemaster.table.table import Table

# What the host is to do, in order: speak, name a chair's person, or pass a chair.
Errands = Iterator[Say | Named | Chair]


class Usher:
    def __init__(self, sitting: Sitting, chairs: Chairs) -> None:
        self.told: list[tuple[str, Refused]] = []  # by badge, until the session takes them
        self._sitting, self._chairs = sitting, chairs
        self._present: frozenset[str] = frozenset()
        self._requests: dict[Nation, Request] = {}
        self._since: dict[int, float] = {}  # when each request had been announced
        self._numbers = count(1)
        self._last = sitting.table
        self._names_at_win = sitting.table.names

    @property
    def seats(self) -> Seats:
        table, badges = self._table, self._chairs.badges
        game = self._chairs.of(table)
        free = [one for one in table.seating.people if one not in badges]
        return Seats(
            badges,
            game.sides if game else {badge: FACTION[one] for one, badge in badges.items()},
            game.veiled if game else frozenset(),
            frozenset(one for one in free if not game and _hides_nothing(table, one)),
            tuple(self._requests.values()),
        )

    @property
    def guarded(self) -> frozenset[Nation]:
        """The chairs that do not pass to the computer just for the asking."""
        return frozenset(self._chairs.badges if self._table.seating.secret else ())

    def follow(self) -> Errands:
        """After any change to the table."""
        was, table, self._last = self._last, self._table, self._table
        names = dict.fromkeys(self._chairs.follow(table, self._present), "")
        if game_key(was) != game_key(table):
            self._requests, self._names_at_win = {}, table.names
        elif not was.won:
            self._names_at_win = table.names
        elif not table.won:  # the win is undone, so its people are back in their chairs
            names = {one: self._names_at_win.get(one, "") for one in NATIONS} | names
        if table.seating.secret:
            yield from (Named(nation, name) for nation, name in names.items())

    def swap(self) -> None:
        """A game has just been dealt for which two people change places."""
        self._chairs.swap(self._table)

    def take(self, item: inputs.ChairInput) -> Errands:
        match item:
            case inputs.Connected(badges):
                self._present = badges
            case _ if not self._table.seating.secret:
                pass
            case inputs.Sits():
                yield from self._sit(item)
            case inputs.Stands(badge, nation):
                if nation in self.seats.held(badge):
                    self._chairs.free(self._table, nation)
                    yield Named(nation, "")
            case inputs.Passes(badge, nation):
                yield from self.ask(nation, badge)
            case inputs.Consents():
                yield from self._answer(item)
            case _:
                assert_never(item)

    def ask(self, nation: Nation, badge: str | None = None, name: str | None = None) -> Errands:
        """For the person of that `name`, or with none for the computer."""
        request, seats = Request(next(self._numbers), nation, badge, name), self.seats
        own, asked = seats.held(badge), self._phones_of_its_side(request)
        if name is None and (nation in own or nation not in seats.badges):
            yield Chair(nation, computer=True)
        elif badge and (barred := seats.bars(badge, nation)):
            self.told.append((badge, barred))
        elif name is not None and nation in seats.open:
            yield from self._grant(request, veiled=False)
        elif own and not asked:  # it is the only phone of that side here
            if nation in seats.badges:
                yield _who_asks(request, own)
            yield from self._grant(request, veiled=badge in seats.veiled)
        elif nation in self._requests and self._requests[nation].badge != badge:
            if badge:
                self.told.append((badge, Refused.WANTED))
            else:
                yield say("seat.wanted", nation=nation)
        else:
            others = {at: one for at, one in self._requests.items() if one.badge != badge}
            self._requests = others | {nation: (request := request._replace(asked=asked))}
            yield _who_asks(request, own)
            yield _what_follows(request)

    def tick(self, now: float, announcing: bool) -> Errands:
        """The clock starts once she has said a request aloud, and again if a side comes or goes."""
        self._since = {
            one.number: self._since[one.number]
            for one in self._requests.values()
            if one.number in self._since
        }
        for before in list(self._requests.values()):
            if self._requests.get(before.nation) is not before:
                continue  # granting an earlier one has ended it
            request = before._replace(asked=self._phones_of_its_side(before))
            self._requests[request.nation] = request
            if bool(request.asked) != bool(before.asked):
                self._since.pop(request.number, None)
                yield _what_follows(request)
                continue
            if not announcing:
                self._since.setdefault(request.number, now)
            waited = now - self._since.get(request.number, now)
            if not request.asked and waited >= GRANTED_AFTER:
                yield from self._grant(request, veiled=True)
            elif waited >= LAPSES_AFTER:
                yield self._drop(request, Refused.LAPSED)

    @property
    def _table(self) -> Table:
        return self._sitting.table

    def _phones_of_its_side(self, request: Request) -> frozenset[str]:
        holders = {self._chairs.badges.get(one) for one in MEMBERS[FACTION[request.nation]]}
        return self._present & (holders - {request.badge})

    def _sit(self, item: inputs.Sits) -> Errands:
        holder = self._chairs.badges.get(item.nation)
        if holder == item.badge:
            yield Named(item.nation, item.name)
        elif holder and not item.knowingly:
            self.told.append((item.badge, Refused.TAKEN))
        else:
            yield from self.ask(item.nation, item.badge, item.name)

    def _answer(self, item: inputs.Consents) -> Errands:
        request = next((one for one in self._requests.values() if one.number == item.number), None)
        if request is None:
            return
        if item.badge in self._phones_of_its_side(request):
            if item.yes:  # a phone cannot show what it was not shown
                yield from self._grant(request, veiled=item.badge in self.seats.veiled)
            else:
                yield self._drop(request, Refused.DENIED)
        elif item.badge == request.badge and not item.yes:
            del self._requests[request.nation]
            yield say("seat.withdrawn", nation=request.nation)

    def _drop(self, request: Request, why: Refused) -> Say:
        del self._requests[request.nation]
        if request.badge:
            self.told.append((request.badge, why))
        return say(f"seat.{why}", nation=request.nation)

    def _grant(self, request: Request, veiled: bool) -> Errands:
        _, nation, badge, name, _ = request
        self._requests = {
            at: one for at, one in self._requests.items() if at != nation and one.badge != badge
        }
        if badge and (barred := self.seats.bars(badge, nation)):  # an undo has given it a chair
            self.told.append((badge, barred))
            return
        if badge is None or name is None:
            yield Chair(nation, computer=True)
            return
        if nation in self._table.seating.computer:
            yield Chair(nation, computer=False)
        loser = self._chairs.badges.get(nation)
        self._chairs.give(self._table, nation, badge, veiled)
        if loser:
            self.told.append((loser, Refused.LOST))
        yield Named(nation, name)
        yield say("seat.retaken" if loser else "seat.taken", nation=nation)


def _hides_nothing(table: Table, nation: Nation) -> bool:
    """Starting hands are no secret, nor is any after a win. The computer may have played one."""
    (state, _), cards = table.position
    if state.winner or cards is None:
        return True
    laid = cards.transit and nation is state.sender
    return not (laid or state.hands[nation].unseen)


def _who_asks(request: Request, own: tuple[Nation, ...]) -> Say:
    asks = "seat.asks" if request.name is not None else "seat.would_pass"
    if own:
        return say(f"{asks}_ally", nation=request.nation, ally=own[0])
    if request.name:
        return say("seat.asks_named", nation=request.nation, detail=request.name)
    return say(f"{asks}_{'phone' if request.badge else 'table'}", nation=request.nation)


def _what_follows(request: Request) -> Say:
    faction = FACTION[request.nation]
    if request.asked:
        return say("seat.needs_yes", faction=faction)
    return say("seat.countdown", faction=faction, count=GRANTED_AFTER)
