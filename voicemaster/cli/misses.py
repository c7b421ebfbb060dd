"""`voicemaster misses`."""

import typer

from voicemaster.cli.options import ConfigFile, StateDir
from voicemaster.session import misses as kept
from voicemaster.settings.config import load_config
from voicemaster.system.errors import printable
from voicemaster.system.streams import warn

app = typer.Typer()


@app.command()
def misses(config: ConfigFile = None, state_dir: StateDir = None) -> None:
    """List what was said to her and not understood."""
    folder = load_config(config, {"state_dir": state_dir}).state_path
    found = kept.read(folder)
    for miss in found:
        print(*map(printable, miss), sep="\t")
    if not found:
        warn(f"no missed sentence is kept in {folder}.")
