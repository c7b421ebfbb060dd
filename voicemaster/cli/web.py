"""`voicemaster web`: the phone page's address, and the renewal of its secret."""

import os
import sys
from typing import Annotated

import typer

from voicemaster.cli.options import ConfigFile, StateDir
from voicemaster.system.errors import BadInput
from voicemaster.system.streams import warn

app = typer.Typer()


@app.command()
def web(
    renew: Annotated[
        bool, typer.Option("--renew", help="Change the secret: old QR codes stop working at once.")
    ] = False,
    config: ConfigFile = None,
    state_dir: StateDir = None,
) -> None:
    """Show the phone page's address and QR code. `play --web` serves the page."""
    from voicemaster.frontends.web.address import Listening, expected, print_address
    from voicemaster.frontends.web.secret import Secret
    from voicemaster.settings.config import load_config

    settings = load_config(config, {"state_dir": state_dir})
    secret = Secret(settings.state_path)
    if not os.path.lexists(secret.path):
        cause, remedy = "holds no phone page's secret", "Give the --state-dir that she plays with."
        if renew:
            raise BadInput(settings.state_path, f"{cause}, so no code was renewed", remedy)
        warn(f"{settings.state_path} {cause}, so this address is new. It is for that folder only.")
    if renew:
        secret.renew()
        print("The secret is new. Old QR codes and open pages no longer work.")
    listening = expected(settings) or Listening(settings.web.host, settings.web.port)
    print_address(listening.url(secret.kept()), sys.stdout, listening.other_urls(secret.value))
