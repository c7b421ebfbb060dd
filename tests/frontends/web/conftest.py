import threading
from contextlib import closing

import pytest

from tests.support.table import Sit
from voicemaster.frontends.web import WebFrontend
from voicemaster.session.inputs import Leave


@pytest.fixture
def serve(tmp_path):
    """Starts a session on its own thread, with its page on loopback. Gives (sit, url)."""
    running = []

    def start(settings=None, port=0, **options):
        web = {"host": "127.0.0.1", "port": port}
        sit = Sit({"state_dir": str(tmp_path), "web": web} | (settings or {}), **options)
        page = WebFrontend(sit.session, sit.config)
        page.start()

        def play():
            while not sit.session.finished:
                sit.session.step(wait=True)

        running.append((sit, page, thread := threading.Thread(target=play)))
        thread.start()
        return sit, page.url

    yield start
    for sit, page, thread in running:
        with closing(page):
            sit.session.post(Leave())
            thread.join()
