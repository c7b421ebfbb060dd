"""Puts a session together."""

import time
from collections.abc import Callable

from voicemaster.conversation.effects import Deal
from voicemaster.conversation.modes import House
from voicemaster.narration.bank import load_bank
from voicemaster.narration.narrator import Memory, Narrator
from voicemaster.rules.cards import NATIONS
from voicemaster.rules.seating import Seating
from voicemaster.session.dials import Dials
from voicemaster.session.host import Host
from voicemaster.session.inputs import Notice
from voicemaster.session.session import Session
from voicemaster.session.sitting import Sitting
from voicemaster.session.speech_queue import SpeechQueue
from voicemaster.settings.preferences import Preferences
from voicemaster.table.store import Store
from voicemaster.table.table import Table
from voicemaster.understanding.phrases import Phrasebook


def start_session(
    preferences: Preferences,
    phrases: Phrasebook,
    store: Store,
    house: House,
    *,
    resume: bool = True,
    seed: int | None = 0,
    variety: int = 0,
    clock: Callable[[], float] = time.monotonic,
) -> Session:
    """A `seed` makes the deals repeatable; `variety` only shifts her choice of words."""
    config = preferences.config
    narrator = Narrator(load_bank(config.language, config.own_lines), variety)
    dials, sitting = (
        Dials(preferences, narrator, phrases),
        Sitting(preferences, narrator, store, seed),
    )
    found = store.open()
    preferences.settle()
    if resume and found.table and _comes_back(found.table, house):
        sitting.take_up(found)
        given = [one for one in NATIONS if f"players.{one}" in preferences.flags]
        unnamed = [one for one in NATIONS if one not in found.table.names and found.table.under_way]
        sitting.name({one: getattr(config.players, one) for one in given + unnamed})
    else:
        sitting.deal(Deal(house.seating or Seating()))
    news = []
    if found.fault:
        news.append(
            Notice(found.fault if found.table else "unreadable", str(store.set_aside or ""))
        )
    if preferences.damaged:
        news.append(Notice("preferences_damaged", str(preferences.damaged)))
    host = Host(sitting, house, dials, SpeechQueue(clock, config.pace.window))
    if not resume:
        host.evening.lesson = None
        if seed is not None and sitting.table.seating.dealt:
            narrator.memory = Memory()  # a seed repeats the game, words and all
    return Session(host, news, clock)


def _comes_back(table: Table, house: House) -> bool:
    if table.under_way:
        return True
    # A result stays up, and so does a deal that people may have taken chairs at, unless a script
    # or a flag has asked for another game.
    waiting = bool(table.steps) or table.seating.secret
    return waiting and house.asks and house.seating in (None, table.seating)
