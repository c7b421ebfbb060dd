"""`voicemaster web`: the phone page's address, and the renewal of its secret."""

import sys
from typing import Annotated

import typer

from voicemaster.cli.options import ConfigFile, StateDir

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
    if renew:
        secret.renew()
        print("The secret is new. Old QR codes and open pages no longer work.")
    listening = expected(settings) or Listening(settings.web.host, settings.web.port)
    print_address(listening.url(secret.kept()), sys.stdout)
