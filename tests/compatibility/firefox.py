"""Plays a game with no cards in Firefox, through Selenium: python -m tests.compatibility.firefox

It needs `firefox-esr` and `geckodriver` on PATH, and the `selenium` package.
"""

import random
import shutil
import tempfile
from pathlib import Path

from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService
from selenium.webdriver.common.by import By

from tests.support.phones import Host, until

READY = ':not([aria-disabled="true"])'


def play(host, browser):
    def find(selector):
        def shown():
            found = browser.find_elements(By.CSS_SELECTOR, selector)
            return [one for one in found if one.is_displayed()]

        return until(shown)

    browser.get(host.url)
    find('#join [data-chair="ussr"]')[0].click()
    find("#chair input")[0].send_keys("Nadia")
    find(f"#chair button{READY}")[0].click()
    until(lambda: find(".seat.yours .who")[0].text == "Nadia")

    find('[data-opens="more"]')[0].click()
    find("#more[open]")
    browser.back()
    until(lambda: not browser.find_elements(By.CSS_SELECTOR, "dialog[open]"))

    choose, taps = random.Random(1), 0
    while not (now := host.trace[-1])["winner"]:
        ticket, heard = find("body")[0].get_attribute("data-ticket"), len(host.heard)
        if browser.find_elements(By.CSS_SELECTOR, "#large button"):
            choose.choice(find(f"#large button{READY}")).click()
            taps += 1
        else:  # the UK's person is at the keyboard, and tries each answer in turn
            host.type(choose.choice(ANSWERS[now["prompt"]]))
        until(lambda: len(host.heard) > heard)  # noqa: B023
        if host.trace[-1]["prompt"] != now["prompt"]:
            find(f'body:not([data-ticket="{ticket}"])')
    return taps, find("#victory")[0].text


CARDS = ("card:weapons", "card:files", "card:merchandise")
ANSWERS = {
    "send": (*CARDS, "card:counter_spy"),
    "call": ("pass", "denounce:weapons"),
    "claim": CARDS,
}


def main():
    options = FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr")
    options.set_preference("network.proxy.type", 0)
    service = FirefoxService(shutil.which("geckodriver"))
    flags = ("--computer", "cuba,usa", "--seed", 1, "--no-interventions")
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(Path(folder), *flags) as host,
        Firefox(options, service) as browser,
    ):
        browser.set_window_size(500, 800)
        taps, victory = play(host, browser)
        version, turns = browser.capabilities["browserVersion"], host.trace[-1]["turn"]
        print(f"Firefox {version}: {turns} turns, {taps} taps. {' '.join(victory.split())}")


if __name__ == "__main__":
    main()
