"""Serves the phone page when it is wanted, and keeps trying for as long as it cannot."""

import threading
from typing import TYPE_CHECKING

from voicemaster.session.inputs import Notice, Served
from voicemaster.session.ports import Update
from voicemaster.session.session import Session
from voicemaster.settings.preferences import Preferences
from voicemaster.system.errors import BadInput

if TYPE_CHECKING:
    from voicemaster.frontends.web import WebFrontend

RETRY_SECONDS = 2.0


class PageKeeper:
    """As a screen, it serves the page as soon as there are secret hands, which need the phones."""

    def __init__(self, session: Session, preferences: Preferences) -> None:
        self._session, self._preferences = session, preferences
        self._web: WebFrontend | None = None
        self._secret = session.snapshot.seating.secret
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def serve(self) -> None:
        """Raises BadInput only for the user's own page.toml."""
        from voicemaster.frontends.web import WebFrontend

        web = WebFrontend(self._session, self._preferences.config)
        web.start()
        self._web = web
        self._session.post(Served(up=bool(web.url)))
        if not web.url:
            self._session.post(Notice("no_page"))
            self._thread = threading.Thread(target=self._keep, args=[web], name="page", daemon=True)
            self._thread.start()

    def show(self, update: Update) -> None:
        was, self._secret = self._secret, update.snapshot.seating.secret
        if was or not self._secret:
            return
        if self._web is None:
            try:
                self.serve()
            except BadInput as error:
                self._session.post(Notice("bad_page", str(error)))
        elif not self._web.url:
            self._session.post(Notice("no_page"))

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join()
        if self._web:
            self._web.close()

    def _keep(self, web: "WebFrontend") -> None:
        """At boot the port may be busy, or the network may come after she does."""
        while not web.url and not self._closed.wait(RETRY_SECONDS):
            web.start(again=True)
            if web.url:
                self._session.post(Served())
                self._session.post(Notice("page_back"))
