"""`voicemaster history`."""

from typing import Annotated

import typer

from voicemaster.cli.options import ConfigFile, Language, StateDir
from voicemaster.narration.bank import load_bank
from voicemaster.settings.config import load_config
from voicemaster.system.errors import BadInput
from voicemaster.system.files import is_there
from voicemaster.system.streams import warn
from voicemaster.table import shelf
from voicemaster.table.store import saved_games

app = typer.Typer()


@app.command()
def history(
    game: Annotated[int | None, typer.Argument(help="Replay the game with this number.")] = None,
    lang: Language = None,
    config: ConfigFile = None,
    state_dir: StateDir = None,
) -> None:
    """List the saved games, or replay one as text."""
    from voicemaster.frontends import history as shown

    settings = load_config(config, {"language": lang, "state_dir": state_dir})
    bank, files = load_bank(settings.language, settings.own_lines), saved_games(settings.state_path)
    if state_dir and not is_there(state_dir):
        warn(f"{state_dir}: there is no such folder. Give the --state-dir that she plays with.")
    lengths = shelf.lengths(settings.state_path)
    if game is None:
        shown.list_games(bank, [shelf.read(path, lengths) for path in files])
        for path in sorted(settings.state_path.glob("damaged/game-*")):
            warn(f"{path} was set aside as damaged. The list has only what could be read of it.")
    elif 1 <= game <= len(files):
        shown.replay_game(bank, shelf.read(files[game - 1], lengths))
    else:
        cause = f"there is no such game among the {len(files)} in {settings.state_path}"
        raise BadInput(f"game {game}", cause, "Run `voicemaster history` to see their numbers.")
