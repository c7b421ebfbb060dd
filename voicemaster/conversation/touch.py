"""What changes when a request is tapped. A finger slips more easily than a sentence, and a
button cannot say what it is about to undo. Scripts meet none of this.
"""

from dataclasses import replace

from voicemaster.conversation import games
from voicemaster.conversation.effects import Deal, Recite, Say, say
from voicemaster.conversation.modes import (
    Asking,
    Confirm,
    House,
    Mode,
    Opening,
    Outcome,
    Paused,
    Playing,
    bottom,
)
from voicemaster.language.meanings import Deck, Fix, Meaning, Start, Steer, Was
from voicemaster.rules.seating import Seating
from voicemaster.table.table import Table

_REPAIRS = (Steer.REDEAL, Steer.EXPOSED, Steer.UNDRAWN, Steer.CONCEDE)


def guarded(mode: Mode, table: Table, house: House, meaning: Meaning, then: Outcome) -> Outcome:
    """`then` is what the same request comes to when it is typed."""
    if Deck.PRINTED in then.effects:  # outside the lesson, its button leaves a dealt game
        begun = Outcome(Playing(), games.begin(table, Seating()))
        return _confirmed(mode, say("ask.new_game"), begun) if table.under_way else begun
    if isinstance(then.mode, Asking):
        return then
    if meaning in (Steer.UNDO, Steer.UNDO_TURN) and then.mode == Playing() == mode:
        if house.just is Steer.REDEAL and meaning is Steer.UNDO:  # it changed no count
            return Outcome(mode, (say("tapped.redeal_undone"), Recite.QUESTION))
        if house.just is Steer.LAST_GAME and table.won:
            return _confirmed(mode, say("tapped.old_win"), then)
    live = table.under_way and not isinstance(bottom(mode), Opening)
    if meaning is Steer.LAST_GAME and house.has_last and live:
        return _confirmed(mode, say("ask.last_game"), then)
    if meaning is Steer.REDEAL and Recite.HANDS in then.effects:
        return _confirmed(mode, say("ask.redeal"), then)
    if isinstance(meaning, Start) and (table.steps or house.guarded):
        deals = (one.seating for one in then.effects if isinstance(one, Deal))
        faction = next(deals, table.seating).computer_side
        if faction and len(table.seating.sides) > 1:
            return _confirmed(mode, say("tapped.unseat", faction=faction), then)
    return then


def still_paused(mode: Paused, meaning: Meaning, then: Outcome) -> Outcome:
    """A request that comes to nothing, by her refusal or theirs, leaves the pause as it was."""
    repair = isinstance(meaning, Fix | Was) or meaning in _REPAIRS
    if isinstance(then.mode, Asking) and then.mode.under == bottom(mode):
        asked_anew = repair or isinstance(meaning, Start) or meaning is Steer.LAST_GAME
        return then._replace(mode=replace(then.mode, under=mode)) if asked_anew else then
    only_words = all(isinstance(one, Say) or one is Recite.QUESTION for one in then.effects)
    return then._replace(mode=mode) if repair and only_words else then


def _confirmed(mode: Mode, question: Say, then: Outcome) -> Outcome:
    return Outcome(Asking(bottom(mode), Confirm(question, then)), (Recite.QUESTION,))
