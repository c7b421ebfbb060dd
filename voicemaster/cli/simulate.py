"""`voicemaster simulate`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from voicemaster.cli.options import ConfigFile, NoInterventions
from voicemaster.players.roster import STRATEGIES
from voicemaster.players.simulation import play_games, player_named, summarise
from voicemaster.settings.config import load_config
from voicemaster.system.errors import BadInput

app = typer.Typer()

USUAL = [
    "counter:cooperate",
    "counter:defy",
    "counter:cooperate",
    "counter:cooperate",
    "hard",
    "counter",
]
_PLAYERS = f"Pairs of {', '.join(STRATEGIES)}; each may end in :cooperate or :defy."


@app.command()
def simulate(
    players: Annotated[list[str] | None, typer.Argument(help=_PLAYERS, show_default=False)] = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="For each pair.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="JSON in place of the table.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="A .png, .svg or .pdf.")] = None,
    plain: NoInterventions = False,
    config: ConfigFile = None,
) -> None:
    """Play seeded games between strategies, to try out house rules."""
    from rich.console import Console
    from rich.progress import track

    from voicemaster.frontends import results

    settings = load_config(config, {"genevieve.interventions": False if plain else None})
    roster = [player_named(name) for name in players or USUAL]
    if len(roster) % 2:
        raise BadInput(roster[-1], "has no opponent", "Name the strategies in pairs.")
    if plot:
        results.check_plot_file(plot)
    rules, meddles = settings.rules.as_rules(), settings.genevieve.interventions
    errors, summaries = Console(stderr=True), []
    for first, second in zip(roster[::2], roster[1::2], strict=True):
        played = track(
            play_games(first, second, rules, meddles, games, seed),
            f"{first} v {second}",
            total=games,
            console=errors,
            transient=True,
            disable=not errors.is_terminal,
        )
        summaries.append(summarise(first, second, list(played)))
    if as_json:
        print(json.dumps(summaries, indent=2))
    else:
        results.print_tables(summaries)
    if plot:
        results.draw(summaries, plot)
