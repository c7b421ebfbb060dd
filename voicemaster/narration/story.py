"""The story around the game: its opening, who plays whom, and its ending."""

from collections.abc import Iterator

from voicemaster.genevieve import memory
from voicemaster.narration import remarks
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Party, Scene, factions_of
from voicemaster.rules.cards import FACTIONS, MEMBERS, NATIONS, RIVAL, Nation
from voicemaster.rules.events import Won
from voicemaster.rules.moves import Prompt


def opening(narrator: Narrator, scene: Scene) -> list[Line]:
    """The setting, once an evening, or else where the last game left off. Any command cuts it."""
    winner, narrator.memory.winner = narrator.memory.winner, None
    if scene.dealt:
        narrator.use_deck(ordinary=False)
    if winner and narrator.tally.get(winner):  # a swap has started the tally again
        wins, losses = (narrator.tally.get(one, 0) for one in (winner, RIVAL[winner]))
        name = "decider" if wins == losses > 0 else "rout" if wins > losses + 1 else "revenge"
        return narrator.flourish(f"rematch.{name}", {"faction": winner, "rival": RIVAL[winner]})
    if narrator.brief or narrator.has_said("story.war") or narrator.has_said("lesson.cards"):
        return []
    her = "story.her" if scene.game.mind else "story.her_narrating"
    return [*setting(narrator), *cast(narrator, scene), narrator.line(her)]


def setting(narrator: Narrator) -> list[Line]:
    return [narrator.line(f"story.{part}") for part in ("war", "blocs", "agents")]


def cast(narrator: Narrator, scene: Scene, who: Party = None) -> Iterator[Line]:
    """Who plays whom, as far as she knows their names."""
    person = _persons(scene)
    for faction in factions_of(who):
        first, second = MEMBERS[faction]
        facts = {"faction": faction, "nation": first, "ally": second}
        named = [nation for nation in (first, second) if nation in scene.names]
        if person[first] is person[second]:
            yield narrator.pick("story.alone", facts)
        elif len(named) > 1:
            yield narrator.pick("story.pair", facts)
        elif named:
            yield narrator.line("story.player", nation=named[0])


def chairs(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """Who holds the cards, when it is not the table."""
    seating = scene.seating
    if faction := seating.computer_side:
        yield narrator.line("opening.computer", faction=faction, rival=RIVAL[faction])
    elif seating.dealt:
        yield narrator.line("seat.dealt")
        yield from computer(narrator, scene)
        if seating.secret and not narrator.page_down:
            yield narrator.line("seat.phones")


def computer(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    if nations := [one for one in NATIONS if one in scene.seating.computer]:
        yield narrator.line("seat.computer", nations=nations)


def interrogation(narrator: Narrator, scene: Scene) -> list[Line]:
    """At the first captures between people, she hands the scene to the responder."""
    responder = scene.state.responder
    if narrator.knows(Prompt.CLAIM) or responder in scene.seating.computer:
        return []
    return narrator.flourish("story.interrogation", {"responder": responder})


def ending(narrator: Narrator, scene: Scene, won: Won, sober: bool = False) -> Iterator[Line]:
    """The winner, the turning point, the tally, then one honour.

    She is `sober` when her own advice has lost the game.
    """
    state = scene.state
    yield _victory(narrator, won, sober)
    if state.past and not narrator.brief:
        yield from _winners(narrator, scene)
    if state.past and (pivot := memory.turning_point(state)):
        facts = remarks.facts_of(pivot) | {"faction": state.winner}
        earlier = pivot.turn < state.turn  # the table has only just heard how the last turn went
        yield narrator.pick("debrief.turning_point" if earlier else "debrief.last_card", facts)
        if earlier and not narrator.brief:
            yield narrator.pick(f"last.{remarks.outcome(pivot)}", facts)
    yield from tally(narrator)
    if not narrator.brief and (earned := list(memory.honours(state, _persons(scene)))):
        uses = narrator.memory.uses
        best = min(earned, key=lambda one: (uses[f"debrief.{one.id}"], len(one.nations)))
        yield from _honour(narrator, best)


def result(narrator: Narrator, won: Won) -> Iterator[Line]:
    """Of a finished game that is still on the table."""
    yield _victory(narrator, won, sober=True)
    yield from tally(narrator)


def tally(narrator: Narrator) -> Iterator[Line]:
    """The games that each faction has won since the table sat down."""
    wins = narrator.tally
    faction = max(FACTIONS, key=lambda one: wins.get(one, 0))
    most, fewest = wins.get(faction, 0), wins.get(RIVAL[faction], 0)
    if most:
        name = "level" if most == fewest else "leader" if fewest else "sweep"
        facts = {"faction": faction, "rival": RIVAL[faction], "count": most, "total": fewest}
        yield narrator.pick("evening.first" if most + fewest == 1 else f"evening.{name}", facts)


def honours(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """All of them, for the game so far."""
    state, mind = scene.game
    earned = list(memory.honours(state, _persons(scene)))
    if not earned:
        yield narrator.line("topic.honours")
    for honour in earned:
        yield from _honour(narrator, honour)
    bluff, truth = memory.best_bluff(state), memory.best_truth(state)
    if bluff or state.winner:
        facts = remarks.facts_of(bluff) if bluff else {}
        yield narrator.pick("debrief.bluff" if bluff else "debrief.no_bluff", facts)
    if truth and not bluff:
        yield narrator.pick("debrief.honest_bluff", remarks.facts_of(truth))
    if mind and mind.heeds:
        favourite = memory.favourite(mind)
        line_id = "debrief.favourite" if favourite else "debrief.no_favourite"
        yield narrator.pick(line_id, {"faction": favourite})


def _victory(narrator: Narrator, won: Won, sober: bool) -> Line:
    narrator.memory.winner = won.faction
    say = narrator.plain if sober else narrator.pick
    return say(f"end.{won.victory}", {"faction": won.faction, "rival": RIVAL[won.faction]})


def _honour(narrator: Narrator, honour: memory.Honour) -> Iterator[Line]:
    first, *others = honour.nations
    yield narrator.line(f"debrief.{honour.id}", nation=first, count=honour.successes)
    if others:
        yield narrator.line("debrief.shared", nations=others)


def _winners(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    assert scene.state.winner is not None
    person, members = _persons(scene), MEMBERS[scene.state.winner]
    people = [nation for nation in members if nation not in scene.seating.computer]
    if not people:
        yield narrator.line("debrief.computer")
    elif all(nation in scene.names for nation in people):
        alone = person[people[0]] is person[people[-1]]
        facts = {"nation": people[0], "ally": people[-1]}
        yield narrator.pick("debrief.winner" if alone else "debrief.winners", facts)


def _persons(scene: Scene) -> dict[Nation, Nation]:
    """For each nation, the first that the same person plays."""
    first: dict[str, Nation] = {}
    return {
        one: first.setdefault(scene.names[one].casefold(), one) if one in scene.names else one
        for one in NATIONS
    }
