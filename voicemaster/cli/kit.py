"""`voicemaster kit`: the print-and-play PDF."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from voicemaster.cli.options import ConfigFile, Language, StateDir
from voicemaster.system import streams, writing
from voicemaster.system.errors import BadInput, printable

app = typer.Typer()


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@app.command()
def kit(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The PDF to write.", readable=False)],
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The paper size.")] = Paper.A4,
    lang: Language = None,
    config: ConfigFile = None,
    state_dir: StateDir = None,
) -> None:
    """Write the cards, board, statuettes, Help cards and rules as a PDF to print."""
    from voicemaster.frontends.web.address import expected
    from voicemaster.frontends.web.secret import Secret
    from voicemaster.kit.document import make_kit
    from voicemaster.language.folders import unread
    from voicemaster.settings.config import load_config

    settings = load_config(config, {"language": lang, "state_dir": state_dir})
    addresses = {}
    if listening := expected(settings):
        secret = Secret(settings.state_path)
        with streams.or_warning("The kit has no QR code."):
            addresses = listening.urls(secret.kept())
    _write(file, make_kit(settings, paper.value, addresses))
    streams.output_is_optional()
    for unused in unread(settings.language, settings.own_lines):
        streams.warn(unused)
    print(f"Wrote {printable(str(file))}. Print it at 100%; its first page says how.")
    for address in addresses.values():
        print(f"Its QR code opens {printable(address)}")
    if listening and addresses and not listening.reachable:
        print("That address works on this machine only: see web.host.", file=sys.stderr)


def _write(file: Path, pdf: bytes) -> None:
    """A full disk must not cost the user the file that was there."""
    try:
        target = file.resolve()
        if target.exists() and not target.is_file():
            file.write_bytes(pdf)  # a pipe; or a folder, which fails
            return
        if target.exists():
            target.open("ab").close()  # replacing it would get round its permissions
        writing.replace(target, pdf, private=False)
    except (OSError, RuntimeError) as error:
        cause = f"cannot be written ({getattr(error, 'strerror', None) or error})"
        raise BadInput(file, cause, "Name a file in a folder that you may write to.") from None
