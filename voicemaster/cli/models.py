"""`voicemaster models`: lists and installs the models."""

import importlib.util
import os
from pathlib import Path
from typing import Annotated

import typer

from voicemaster.cli.options import ConfigFile, Language
from voicemaster.system.errors import BadInput, printable

app = typer.Typer()
models = typer.Typer(rich_markup_mode=None)
app.add_typer(models, name="models")


@models.callback(invoke_without_command=True)
def _list_unless_told(context: typer.Context) -> None:
    """List the models that she hears and speaks with, or install one."""
    if context.invoked_subcommand is None:
        list_models()


@models.command("list")
def list_models() -> None:
    """List the models, with their licences. This is the default."""
    from rich.console import Console
    from rich.table import Table

    from voicemaster.models import store
    from voicemaster.models.catalogue import entries
    from voicemaster.settings.config import languages
    from voicemaster.system import paths

    table = Table(box=None, pad_edge=False)
    for heading in ("Name", "For", "MB", "Licence", "State"):
        table.add_column(heading, no_wrap=heading != "Licence")
    for entry in entries():
        place = store.installed(entry.name)
        unused = entry.kind == "speech" and place != store.installed_speech_model(entry.language)
        state = "-" if not place else "overridden" if unused else "installed"
        purpose = f"{entry.kind} {entry.language}".strip()
        table.add_row(entry.name, purpose, f"{entry.size / 1e6:.0f}", entry.licence, state)
    own = [(store.own_name(language), f"speech {language}") for language in languages()]
    own += [(v.stem, f"voice {store.voice_language(v)}") for v in store.installed_voices()]
    for name, purpose in own:
        if store.installed(name) and name not in (entry.name for entry in entries()):
            table.add_row(printable(name), printable(purpose), "", "its publisher's", "installed")
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(table)
    print(f"\nThey are kept in {printable(str(paths.models_dir()))}.")
    print("Install one with: voicemaster models install NAME|ZIP|FOLDER")


@models.command()
def install(
    what: Annotated[str, typer.Argument(metavar="NAME|ZIP|FOLDER")],
    lang: Language = None,
    config: ConfigFile = None,
) -> None:
    """Download a model by name, or install one from a zip or folder."""
    from voicemaster.models.catalogue import entries
    from voicemaster.models.install import download, install_from
    from voicemaster.settings.config import load_config
    from voicemaster.system.files import nearest

    settings = load_config(config, {"language": lang})
    offered = {entry.name: entry for entry in entries()}
    if os.path.exists(what):  # noqa: PTH110 - Path.exists raises for a name that is too long
        place = install_from(Path(what), lang, settings.language)
    elif what in offered:
        place = download(offered[what])
    else:
        remedy = f"Did you mean {nearest(what[:200], list(offered))}? See `voicemaster models`."
        raise BadInput(what[:200], "is neither a file, a folder nor a model's name", remedy)
    print(f"Installed in {printable(str(place))}.")
    if any(place.glob("*.onnx")) and not importlib.util.find_spec("piper"):
        print("She will use this voice once Piper is installed too: see docs/voice.md.")
