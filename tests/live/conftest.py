from contextlib import ExitStack

import pytest

from tests.support.phones import PHONE, chromium


def pytest_collection_modifyitems(items):
    """The whole spoken game is the longest by far, so the rest run beside it, not before it."""
    items.sort(key=lambda item: item.path.name != "test_spoken_game.py")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Also holds each page to no script error, and to asking nothing of any other address."""
    faults = []
    with ExitStack() as stack:

        def open_page(url, screen=PHONE, script="", ready="#large button"):
            context = stack.enter_context(browser.new_context(**screen, reduced_motion="reduce"))
            context.add_init_script(script)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda sent: sent.url.startswith(url) or faults.append(sent.url))
            page.goto(url)
            page.wait_for_selector(ready)
            return page

        yield open_page
    assert faults == []
