"""The phone page: one page, one WebSocket, behind a secret address."""

from voicemaster.frontends.web.frontend import WebFrontend

__all__ = ["WebFrontend"]
