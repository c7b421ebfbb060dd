"""The page in Chromium, served by the real program."""

import random
import re
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.pages import (
    NO_REST,
    at,
    axe_faults,
    button,
    layout_faults,
    offered,
    picture,
    touch,
)
from tests.support.phones import PHONE, TELEVISION, Host, until
from voicemaster.language.context import ANSWERS

# What is cut off, or sticks out of the screen or of its own box.
SPILLS = """() => [...document.querySelectorAll(
    "html, header, #dispatch, #help, #handoff, button, .plate, .counts, #ledger td")]
  .filter((node) => node.scrollWidth > node.clientWidth + 1 ||
    (node.matches("#dispatch, #help") && node.scrollHeight > node.clientHeight + 1))
  .map((node) => node.id || node.textContent.slice(0, 40))"""
# Headless Chromium has no voice. This one never gets to the end of a line.
FAKE_VOICE = """window.spoken = [];
speechSynthesis.cancel = () => (spoken = []);
speechSynthesis.speak = (utterance) => spoken.push(`${utterance.lang}: ${utterance.text}`);"""
# As Safari lists them: toys first, and every one the default.
SAFARI_VOICES = """window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.speak = ({ voice }) => spoken.push(voice.name);
speechSynthesis.getVoices = () => [
  ["Albert", "en-US", "speech.synthesis.voice"], ["Amélie", "fr-CA", "voice.compact"],
  ["Daniel", "en-GB", "voice.compact"], ["Samantha", "en-US", "voice.compact"],
].map(([name, lang, kind]) =>
  ({ name, lang, voiceURI: `com.apple.${kind}.${name}`, default: true, localService: true }));"""
# Touches the same spot again, 0.6 s after the next touch.
TOUCH_AGAIN = """() => new Promise((done) => {
  const { x, y, width, height } = document.querySelector("#large button").getBoundingClientRect();
  const touch = () => document.elementFromPoint(x + width / 2, y + height / 2).click();
  touch();
  setTimeout(() => done(touch()), 600);
})"""
PAUSE_SOON = """() => new Promise((done) => {
  document.querySelector("[data-opens=more]").click();
  setTimeout(() => done(document.querySelector("#menu [data-meaning=pause]").click()), 600);
})"""


def test_a_whole_game_by_touch(tmp_path, open_page):
    with Host(tmp_path, "--no-interventions") as host:
        page = open_page(host.url, script=NO_REST)
        touch(page, "New game", "Pass", "Merchandise")
        expect(picture(page, "Merchandise. From: USSR. To the hand of: Cuba.")).to_be_visible()
        expect(picture(page, "7 cards in the Stack")).to_be_visible()
        expect(page.locator(".seat", has_text="Sender")).to_contain_text("UK")
        expect(page.locator(".seat", has_text="Responder")).to_contain_text("USSR")

        touch(page, "Denounce", "Secret Files", "Secret Files")
        expect(page.locator("#reputation td")).to_have_text(["3", "2"])
        touch(page, "Capture", "Weapons")
        expect(page.locator("#capture td")).to_have_text(["3", "2"])
        expect(page.locator("#notes")).to_have_text("Claim: Weapons")
        touch(page, "Lie", "Undo", "Truth", "Secret Files")
        expect(picture(page, "2 Secret Files obtained, of 3")).to_be_visible()

        touch(page, "Pass", "Weapons", "Pass", "Weapons")
        touch(page, "Denounce", "Secret Files", "Secret Files")
        expect(page.locator("#victory .stamp")).to_have_text("The Reds winInformation victory")
        expect(page.locator(".tally .plate")).to_have_text(["Reds 1", "Blues 0"])
        expect(page.locator("#earlier")).to_contain_text(host.trace[-1]["say"][0])
    assert (host.trace[-1]["winner"], host.process.returncode) == ("red", 0)
    assert host.errors == f"Phone page: {host.url}\n"


def test_two_phones_and_the_keyboard_at_once(tmp_path, open_page):
    with Host(tmp_path, "--no-interventions") as host:
        one, two = open_page(host.url), open_page(host.url)
        host.play("denounce")
        for page in (one, two):
            at(page, "denounce")
            expect(button(page, "Weapons")).to_be_enabled()
        # The same button is in the same place at the next prompt, so a second move could land.
        spot = button(one, "Weapons").bounding_box()
        click = "([x, y]) => document.elementFromPoint(x, y).closest('button').click()"
        soon = f"""(spot) => {{
          new MutationObserver((_, watch) => {{ watch.disconnect(); ({click})(spot); }})
            .observe(document.body, {{ attributeFilter: ["data-ticket"] }});
        }}"""
        for page in (one, two):
            page.evaluate(soon, [spot["x"] + 9, spot["y"] + 9])
        button(one, "Weapons").tap()
        at(two, "reveal")
        touch(two, "Merchandise")
        host.type("pass")
        at(one, "reveal")
        assert host.heard == ["denounce", "card:weapons", "card:merchandise", "pass"]
        for page in (one, two):
            expect(page.locator("#reputation td")).to_have_text(["3", "2"])


def test_a_phone_catches_up_until_the_secret_is_renewed(tmp_path, open_page):
    with Host(tmp_path, "--no-interventions") as host:
        page = open_page(host.url)
        page.context.set_offline(True)
        expect(page.get_by_role("alert")).to_contain_text("The line is down")
        expect(button(page, "Pass")).to_be_disabled()
        host.play("pass", "card:weapons")
        page.context.set_offline(False)
        expect(page.locator("#turn")).to_have_text("Turn 2")
        expect(page.get_by_role("alert")).to_be_empty()
        port = host.port
    expect(page.locator("#status")).to_have_text("No signal")

    with Host(tmp_path, "--lang", "fr", port=port) as host:
        expect(page.locator("#turn")).to_have_text("Tour 2")
        touch(page, "Reprendre")
        renew = [sys.executable, "-m", "voicemaster", "web", "--renew", "--state-dir", host.state]
        printed = subprocess.run(renew, capture_output=True, text=True, check=True).stdout
        expect(page.get_by_role("alert")).to_contain_text("n’est plus valable")
        expect(page.locator("#seats")).to_have_count(0)
        touch(open_page(printed.split()[-1]), "Laisser passer")


def tour(host, page):
    """Yields at each prompt once. A seeded table plays until she has put them all."""
    seen, choose = set(), random.Random(1)
    script = ["teach", "done", "done", "skip", "pause", "resume", "concede", "no"]
    for _ in range(300):
        prompt, ticket = (page.get_attribute("body", f"data-{key}") for key in ("prompt", "ticket"))
        if prompt not in seen:
            seen.add(prompt)
            yield prompt
        if not (missing := ANSWERS.keys() - seen - {"asleep"}):
            return
        if prompt == "over":
            script = ["computer:blue" if missing == {"send"} else "new_game"]
        host.type(script.pop(0) if script else choose.choice(offered(page)))
        page.wait_for_selector(f'body:not([data-ticket="{ticket}"])')
    pytest.fail(f"never reached {missing}")


@pytest.mark.parametrize(
    ("language", "screen"), [("en", TELEVISION), ("fr", PHONE)], ids=["en", "fr"]
)
def test_every_prompt_fits_and_passes_axe(tmp_path, open_page, language, screen):
    def check(where):
        assert axe_faults(page) == [], where
        if language == "fr":  # which has the longer words
            assert layout_faults(page) == [], where
        assert page.evaluate(SPILLS) == [], where

    with Host(tmp_path, "--lang", language, "--seed", 1) as host:
        page = open_page(host.url, screen)
        page.evaluate(Axe().axe_script)
        for sheet in ("help-sheet", "more"):
            page.tap(f"[data-opens={sheet}]")
            check(sheet)
            page.tap(f"#{sheet} [data-closes]")
        for prompt in tour(host, page):
            check(prompt)
            for box in (each.bounding_box() for each in page.locator("#large button").all()):
                assert min(box["width"], box["height"]) >= 48
                assert box["y"] + box["height"] <= screen["viewport"]["height"]


def test_a_saved_game_and_every_sheet_open_in_view(tmp_path, open_page):
    with Host(tmp_path) as host:
        host.play("pass", "new_game", "yes", "pass")
    with Host(tmp_path, "--lang", "fr") as host:
        page = open_page(host.url, ready="#large [data-meaning=resume]")
        assert layout_faults(page) == []
        for sheet in ("invite", "transcript", "players", "settings", "mend"):
            page.locator(f"#more [data-opens={sheet}-sheet]").dispatch_event("click")
            expect(page.locator(f"#{sheet}-sheet")).to_be_visible()
            assert layout_faults(page) == [], sheet


def test_own_words_stay_text_and_a_phone_reads_her_lines(tmp_path, open_page):
    markup = "<img src=x onerror=alert(1)>"
    (tmp_path / "own" / "en").mkdir(parents=True)
    words = f'[name]\nussr = "{markup}"\n[page]\naloud = "{markup}"\nno_handoff = \'">{markup}\''
    (tmp_path / "own" / "en" / "page.toml").write_text(words)
    (config := tmp_path / "own.toml").write_text('lines = "own"')
    with Host(tmp_path, "--config", config, "--no-interventions") as host:
        page = open_page(host.url, script=FAKE_VOICE)
        expect(page.locator(".seat").first).to_contain_text(markup)
        expect(page.locator("#handoff")).to_have_text(f'">{markup}')
        expect(page.locator("img[onerror]")).to_have_count(0)

        host.play("capture")
        at(page, "claim")
        assert page.evaluate("spoken") == []
        button(page, "More").tap()
        page.get_by_label(markup).check()
        assert page.evaluate("spoken") == [f"en: {host.trace[-1]['say'][-1]}"]
        host.play("card:counter_spy")
        expect(page.locator("#turn")).to_have_text("Turn 2")
        outcome = [f"en: {line}" for line in host.trace[-1]["say"]]
        assert page.evaluate("spoken") == outcome

        host.play("pass")
        at(page, "reveal")
        spoken = page.evaluate("spoken")
        assert outcome[-1] not in spoken
        assert any("Cuba" in line for line in spoken if line in outcome)
        assert spoken[-1] == f"en: {host.trace[-1]['say'][-1]}"
        button(page, "Score").tap()
        until(lambda: host.heard[-1] == "score")


def test_reading_aloud_outlasts_a_reload_in_a_fit_voice(tmp_path, open_page):
    with Host(tmp_path) as host:
        page = open_page(host.url, script=SAFARI_VOICES)
        button(page, "More").tap()
        page.get_by_label("Read her lines aloud").check()
        page.get_by_role("combobox", name="Voice").select_option(label="Daniel (en-GB)")
        assert page.evaluate("spoken") == ["Samantha", "Daniel"]
        page.reload()
        at(page, "opening")
        button(page, "Go on reading aloud").tap()
        assert page.evaluate("spoken") == ["Daniel"]


def test_a_second_tap_does_no_harm_and_a_late_one_is_told(tmp_path, open_page):
    with Host(tmp_path, "--no-interventions") as host:
        page = open_page(host.url)
        host.play("pass", "card:weapons", "concede", "faction:red")
        expect(button(page, "Yes")).to_be_enabled()
        page.evaluate(TOUCH_AGAIN)  # "Rematch" takes the place of "Yes"
        at(page, "over")
        expect(button(page, "Rematch")).to_be_enabled()
        assert host.heard[-1] == "yes"
        expect(page.get_by_role("alert")).to_be_empty()

        page.evaluate("""() => new MutationObserver((_, watch) => {
          watch.disconnect();
          document.querySelector("#large button").click();
        }).observe(document.body, { attributeFilter: ["data-ticket"] })""")
        host.play("rematch")
        expect(page.get_by_role("alert")).to_have_text("Someone else answered first.")
        assert host.heard[-1] == "rematch"


def test_sheets_answer_at_once_close_on_back_and_any_touch_wakes_her(tmp_path, open_page):
    with Host(tmp_path, "--box") as host:
        page = open_page(host.url)
        page.evaluate(PAUSE_SOON)
        at(page, "paused")
        for opener in ("More", "Settings"):
            button(page, opener).tap()
        page.evaluate("history.back()")
        expect(page.locator("dialog[open]")).to_have_count(0)
        assert page.url == host.url

        old = open_page(host.url, script="delete Promise.allSettled", ready="#too-old")
        expect(old.locator("body")).to_have_text(re.compile("^This browser is too old"))

    (config := tmp_path / "drowsy.toml").write_text("[pace]\nsleep = 1")
    with Host(tmp_path, "--box", "--config", config) as host:
        page = open_page(host.url, script=NO_REST, ready="[data-meaning=wake]")
        page.locator("#dispatch").tap()
        until(lambda: "wake" in host.heard)


def test_an_evening_with_real_cards(tmp_path, open_page):
    name = "<i>Ünal 李</i>"
    with Host(tmp_path, "--no-interventions") as host:
        page = open_page(host.url, script=NO_REST)
        for opener in ("More", "Players", "UK"):
            button(page, opener).tap()
        page.get_by_label("Name").fill("x" * 41)
        button(page, "Keep this name").tap()
        expect(page.locator("#chair :invalid")).to_be_visible()
        page.get_by_label("Name").fill(name)
        button(page, "Keep this name").tap()
        expect(page.locator(".who").nth(1)).to_have_text(name)

        touch(page, "New game", "Pass", "Weapons")
        for opener in ("More", "Mend the table"):
            button(page, opener).tap()
        page.get_by_label("The count that is wrong").select_option(label="Blues: reputation")
        page.get_by_label("What the table has").fill("1")
        host.play("pass", "card:files")  # someone else plays on meanwhile
        expect(page.locator("#turn")).to_have_text("Turn 3")
        touch(page, "Tell her", "Yes")
        expect(page.locator("#reputation td")).to_have_text(["3", "1"])
        button(page, "More").tap()
        touch(page, "Concede", "The Blues", "Yes")
        port = host.port

    with Host(tmp_path, "--no-interventions", port=port) as host:
        expect(button(page, "Rematch")).to_be_enabled()
        assert offered(page)[0] == "rematch"
        expect(page.locator("#victory .stamp")).to_have_text("The Reds winVictory by concession")
        expect(page.locator("#evening")).to_have_text("Tonight 1–0")
        touch(page, "Rematch")
        button(page, "More").tap()
        page.tap("#games [data-meaning=last_game]")
        expect(page.locator("#victory")).to_contain_text("The Reds win")
        for opener in ("More", "Settings", "Français"):
            button(page, opener).tap()
        expect(button(page, "Revanche")).to_be_visible()
        expect(page.locator(".who").nth(1)).to_have_text(name)
