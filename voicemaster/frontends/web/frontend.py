"""Plugs the phone page into a session."""

import os
import sys
from typing import TYPE_CHECKING

from voicemaster.art.words import Words, load_words
from voicemaster.frontends.web.address import Listening, listen, print_address
from voicemaster.frontends.web.secret import Secret
from voicemaster.settings.config import Config
from voicemaster.system.errors import BadInput
from voicemaster.system.streams import warn

if TYPE_CHECKING:
    from voicemaster.frontends.web.server import Server
    from voicemaster.session.session import Session


class WebFrontend:
    def __init__(self, session: "Session", config: Config) -> None:
        self._session, self._config = session, config
        self._server: Server | None = None
        self._words: dict[str, Words] = {}  # by language
        self.url: str | None = None

    def start(self, again: bool = False) -> None:
        """Raise BadInput only for the user's own page.toml. A game can do without the page."""
        from voicemaster.frontends.web.exchange import Exchange
        from voicemaster.frontends.web.room import Room
        from voicemaster.frontends.web.routes import make_app
        from voicemaster.frontends.web.server import Server

        config, session = self._config, self._session
        if not again:
            language = config.language
            self._words[language] = load_words(language, config.own_lines, "page.toml")
        try:
            door = listen(config.web.host, config.web.port)
        except BadInput as error:
            if not again:
                warn(f"no phone page yet: {error} She plays on, and keeps trying.")
            return
        listening = Listening(config.web.host, door.getsockname()[1])
        listening.remember(config.state_path)
        secret = self._secret()

        room = Room(session.snapshot, session.post, self._words_in)
        exchange = Exchange(room, session.post, secret)
        app = make_app(exchange, lambda: room.words, secret, listening)
        self._server = Server(app, door, exchange)
        session.attach(self._server)
        self.url = listening.url(secret.value)
        print_address(self.url, sys.stderr, listening.other_urls(secret.value))

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None

    def _words_in(self, language: str) -> Words:
        if language not in self._words:
            try:
                self._words[language] = load_words(language, self._config.own_lines, "page.toml")
            except BadInput as error:
                warn(f"{error} Until then, the page uses its built-in words.")
                self._words[language] = load_words(language, None, "page.toml")
        return self._words[language]

    def _secret(self) -> Secret:
        secret = Secret(self._config.state_path)
        if not secret.value:
            if os.path.lexists(secret.path):
                warn(f"{secret.path} cannot be read, so the phone page has a new address.")
            try:
                secret.renew()
            except BadInput as error:
                warn(f"{error} Until then, the address changes at each start.")
        return secret
