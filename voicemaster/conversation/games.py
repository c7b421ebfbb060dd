"""The effects of leaving, beginning and mending a game. `machine.py` decides when."""

from voicemaster.conversation.effects import Amend, Deal, Effect, Recite, Say, say
from voicemaster.conversation.modes import House
from voicemaster.conversation.roll_call import people
from voicemaster.language.meanings import Fix, Start, detail
from voicemaster.rules.cards import NATIONS, RIVAL, Faction, Nation
from voicemaster.rules.moves import Prompt
from voicemaster.rules.seating import Seating
from voicemaster.table.records import Redeal, TakeBack
from voicemaster.table.table import Table

Effects = tuple[Effect, ...]


def seating_for(start: Start, table: Table, house: House, at_opening: bool) -> Seating:
    match start:
        case Start.NO_CARDS:
            return Seating(dealt=True)
        case Start.COMPUTER_RED | Start.COMPUTER_BLUE:
            return Seating.against(Faction(detail(start)))
        case Start.COMPUTER:
            side, *other = sorted(table.seating.sides)
            return Seating.against(Faction.BLUE if other else RIVAL[side])
    return house.seating or (Seating() if at_opening else table.seating)


def leave(table: Table, seating: Seating, same_people: bool = False) -> Effects:
    """An untouched game of the right kind will do for the next."""
    if table.steps:
        return Deal(seating, same_people), *[say("opening.shelved")] * table.under_way
    return (Deal(seating),) if seating != table.seating else ()


def begin(table: Table, seating: Seating, same_people: bool = False) -> Effects:
    intro = () if seating.dealt else (say("opening.again" if table.steps else "opening.begin"),)
    left = leave(table, seating, same_people)
    return *left, Recite.SETTING, *intro, Recite.FIRST_TURN, Recite.QUESTION


def four_people(table: Table) -> bool:
    return len(people(table)) == len(NATIONS)


def swap(table: Table) -> Effects:
    _, *rematch = begin(table, table.seating, same_people=True)
    told = say("swap.done", nation=Nation.UK, ally=Nation.CUBA)
    return Deal(table.seating, same_people=True, swapped=True), told, *rematch


def into_play(table: Table, intro: Effect = Recite.SETTING) -> Effects:
    """Take up the game on the table."""
    if table.steps:
        return Recite.TURN_SO_FAR, Recite.QUESTION
    return intro, Recite.FIRST_TURN, Recite.QUESTION


def redeal(table: Table) -> Effects:
    effects: list[Effect] = [say("redeal.start")]
    if table.position.game.state.prompt is not Prompt.CALL:
        # Nobody can be trusted to remember which card was in Transit.
        effects += [Amend(TakeBack(kind="take_back"), quietly=True), say("redeal.same_turn")]
    return *effects, Amend(Redeal(kind="redeal")), Recite.HANDS, Recite.TURN_SO_FAR, Recite.QUESTION


def undrawn(table: Table) -> Say:
    """Her count already holds that card, so nothing changes."""
    return say("mend.draw", nation=table.last_draw) if table.last_draw else say("mend.no_draw")


def read_back(fix: Fix) -> Say:
    if fix.what == "cards":
        return say("ask.fix_cards", nation=fix.who, count=fix.number)
    return say(f"ask.fix_{fix.what}", faction=fix.who, count=fix.number)
