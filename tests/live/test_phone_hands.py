"""Games with no cards, in a Chromium context for each person, served by the real program."""

import random

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.pages import NO_REST, at, axe_faults, button, layout_faults, offered, touch
from tests.support.phones import Host

NAMES = {"ussr": "Nadia", "uk": "Jean-Baptiste de la Tour d’Auvergne", "cuba": "ليلى", "usa": "<b>"}
# Playwright's own waits would take most of a game's time.
SHOWN = """async (ticket) => {
  const ready = () => document.body.dataset.ticket === ticket &&
    !document.querySelector("#large [aria-disabled=true]");
  for (let n = 0; !ready() && n < 1000; n++) await new Promise((go) => setTimeout(go, 20));
  const all = (which, key) => [...document.querySelectorAll(which)].map((n) => n.dataset[key]);
  return { hands: all(".holding", "nation"), moves: all("#large button", "meaning") };
}"""


def sit(page, nation, where="#join"):
    page.tap(f"{where} [data-chair={nation}]")
    page.get_by_label("Name").fill(NAMES[nation])
    page.tap("#chair button")
    if where == "#join":
        seated(page, nation)


def seated(page, nation):
    expect(page.locator(".seat.yours .who")).to_have_text(NAMES[nation])


def hands(page):
    return page.locator(".holding").evaluate_all(
        "hands => hands.map((hand) => hand.dataset.nation)"
    )


def play_to_the_end(host, phones):
    """Each move is tapped on the one phone that offers any."""
    choose = random.Random(1)
    while not host.trace[-1]["winner"]:
        ticket = phones["uk"].get_attribute("body", "data-ticket")
        shown = {nation: page.evaluate(SHOWN, ticket) for nation, page in phones.items()}
        assert all(each["hands"] in ([], [nation]) for nation, each in shown.items())
        (mover,) = (nation for nation, each in shown.items() if each["moves"])
        move = choose.choice(shown[mover]["moves"])
        phones[mover].locator(f"#large [data-meaning='{move}']").dispatch_event("click")
        phones["uk"].wait_for_selector(f'body:not([data-ticket="{ticket}"])')


def test_four_phones_play_a_game_and_its_rematch(tmp_path, open_page):
    config = tmp_path / "short.toml"
    config.write_text("[rules]\nreputation = 2\nweapons_to_win = 2\nfiles_to_win = 2")
    with Host(tmp_path, "--seed", 1, "--config", config) as host:
        phones = {nation: open_page(host.url, script=NO_REST) for nation in NAMES}
        touch(phones["uk"], "Play with no cards")
        for nation, page in phones.items():
            sit(page, nation)
        touch(phones["ussr"], "Weapons")
        expect(phones["ussr"].locator(".laid")).to_have_text("In Transit: Weapons")
        port = host.port

    with Host(tmp_path, "--seed", 2, "--config", config, port=port) as host:
        for page in phones.values():
            at(page, "opening")
        phones["cuba"].reload()
        touch(phones["uk"], "Continue")
        for nation, page in phones.items():
            at(page, "call")
            assert hands(page) == [nation]
        play_to_the_end(host, phones)
        touch(phones["usa"], "Rematch")
        for page in phones.values():
            at(page, "send")
        play_to_the_end(host, phones)
        red, blue = host.trace[-1]["evening"].values()
        assert red + blue == 2
        for page in phones.values():
            expect(page.locator("#evening")).to_have_text(f"Tonight {red}–{blue}")


def test_a_dead_battery_and_a_late_friend(tmp_path, open_page):
    with Host(tmp_path, "--computer", "cuba,usa", "--seed", 1) as host:
        television = open_page(
            host.url, {"viewport": {"width": 1280, "height": 720}}, ready="#lobby img"
        )
        old, new = (open_page(host.url, script=NO_REST, ready="#join button") for _ in range(2))
        assert layout_faults(old) == []
        sit(old, "ussr")
        sit(new, "uk")
        touch(old, "Merchandise")
        expect(television.locator("#lobby")).to_be_hidden()
        at(new, "send")
        assert (hands(television), offered(television)) == ([], [])

        spare = open_page(host.url, script=NO_REST, ready="#gather")
        button(spare, "I was already playing").tap()
        sit(spare, "ussr", "#players")
        expect(television.locator("#requests")).to_contain_text("Nadia")
        expect(button(old, "Agree")).to_be_visible()
        old.evaluate(Axe().axe_script)
        assert axe_faults(old) + layout_faults(old) == []
        button(old, "Agree").tap()
        expect(old.get_by_role("alert")).to_have_text("Another phone has taken your chair.")
        expect(television.locator("#captions")).to_contain_text("Nadia")
        assert (hands(old), hands(spare)) == ([], ["ussr"])

        button(old, "Take a chair").tap()
        sit(old, "cuba", "#players")
        button(spare, "Agree").tap()
        seated(old, "cuba")
        assert hands(old) == ["cuba"]
        assert axe_faults(old) + layout_faults(old) == []
        for opener in ("More", "Players", "Cuba"):
            button(old, opener).tap()
        assert axe_faults(old) == []
        button(old, "Leave this chair").tap()
        expect(old.locator(".holding")).to_have_count(0)
