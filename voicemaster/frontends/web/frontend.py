"""Plugs the phone page into a session."""

import errno
import os
import socket
import sys
from typing import TYPE_CHECKING

from voicemaster.art.words import load_words
from voicemaster.config import Config
from voicemaster.errors import BadInput, printable
from voicemaster.frontends.web.address import Listening, print_address
from voicemaster.frontends.web.secret import Secret

if TYPE_CHECKING:
    from voicemaster.frontends.web.server import Server
    from voicemaster.session.session import Session


class WebFrontend:
    def __init__(self, session: "Session", config: Config) -> None:
        self._session, self._config = session, config
        self._server: Server | None = None
        self.url: str | None = None

    def start(self) -> None:
        """Raise BadInput only for the user's own page.toml. A game can do without the page."""
        from voicemaster.frontends.web.exchange import Exchange
        from voicemaster.frontends.web.routes import make_app
        from voicemaster.frontends.web.server import Server

        config = self._config
        words = load_words(config.language, config.own_lines, "page.toml")
        try:
            door = _listen(config.web.host, config.web.port)
        except BadInput as error:
            _warn(f"no phone page: {error} The game goes on without it.")
            return
        listening = Listening(config.web.host, door.getsockname()[1])
        listening.remember(config.state_path)
        secret = self._secret()

        exchange = Exchange(self._session.snapshot, self._session.post, words, secret)
        self._server = Server(make_app(exchange, words, secret, listening), door, exchange)
        self._session.attach(self._server)
        self.url = listening.url(secret.value)
        print_address(self.url, sys.stderr)

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None

    def _secret(self) -> Secret:
        secret = Secret(self._config.state_path)
        if not secret.value:
            if os.path.lexists(secret.path):
                _warn(f"{secret.path} cannot be read, so the phone page has a new address.")
            try:
                secret.renew()
            except BadInput as error:
                _warn(f"{error} Until then, the address changes at each start.")
        return secret


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            cause, remedy = "is already in use", "Choose another with --port."
        elif code == errno.EACCES:
            cause, remedy = "is not allowed", "Choose one above 1023 with --port."
        else:
            cause = f"cannot be opened on {host!r:.60}"
            remedy = "Give --host one of this machine's addresses."
        raise BadInput(f"port {port}", cause, remedy) from None


def _warn(text: str) -> None:
    print(f"voicemaster: {printable(text)}", file=sys.stderr, flush=True)
