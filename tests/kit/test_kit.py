"""The kit is checked as a printer would see it: rendered by Poppler, then measured and scanned."""

import io
import stat
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from pypdf import PdfReader

from voicemaster.kit.document import make_kit
from voicemaster.settings.config import load_config
from voicemaster.system.errors import BadInput

ODD_RULES = """
[genevieve]
interventions = false
[rules]
reputation = 12
capture_points = 0
weapons_to_win = 1
files_to_win = 20
ultimatum_turn = 999
[rules.stack]
weapons = 0
files = 11
merchandise = 1
counter_spy = 1
"""
NAMES = {
    "en": ("Weapons", "Secret Files", "Merchandise", "Counter Spy"),
    "fr": ("Armes", "Dossiers secrets", "Marchandise", "Contre-espion"),
}


def run_kit(*args):
    command = [sys.executable, "-m", "voicemaster", "kit", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def texts(pdf):
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def flat(text):
    return " ".join(text.split())


def faces(pages, language):
    lines = Counter(line.strip() for text in pages for line in text.splitlines())
    return [lines[name] for name in NAMES[language]]


def render(pdf, page, per_mm=4):
    command = ["pdftoppm", "-gray", "-r", str(25.4 * per_mm), "-f", str(page), "-l", str(page), "-"]
    done = subprocess.run(command, input=pdf, capture_output=True, check=True)
    return np.asarray(Image.open(io.BytesIO(done.stdout)))


def centres(dark):
    """The middle of each run of True."""
    edges = np.flatnonzero(np.diff(dark, prepend=False, append=False))
    return (edges[::2] + edges[1::2]) / 2


@pytest.fixture(scope="module", params=[("en", "a4"), ("fr", "letter")], ids="-".join)
def kit(request):
    language, paper = request.param
    return language, paper, make_kit(load_config(None, {"language": language}), paper, {})


def test_it_holds_the_deck_on_the_paper_asked_for(kit):
    language, paper, pdf = kit
    boxes = [page.mediabox for page in PdfReader(io.BytesIO(pdf)).pages]
    sizes = {tuple(sorted(round(side) for side in (box.width, box.height))) for box in boxes}
    assert sizes == {{"a4": (595, 842), "letter": (612, 792)}[paper]}
    pages = texts(pdf)
    assert len(pages) == 11
    for sheet in pages[2:8:2]:
        assert faces([sheet], language) == [2, 2, 2, 2]
    assert "ICAN" in pages[0]
    assert {"en": "unofficial", "fr": "non officiel"}[language] in pages[0]
    assert pages[8].count({"en": "Help card", "fr": "Aide de jeu"}[language]) == 4


def test_the_rules_page_has_the_rulebooks_terms_our_rulings_and_the_seats(kit):
    language, _, pdf = kit
    page = flat(texts(pdf)[1])
    wanted = {
        "en": "military victory|we concede”.†|they draw now.†|never ends the game.†",
        "fr": "Laisser passer|Dénoncer|Capturer|Victoire Militaire|Victoire de l’Information|"
        "Victoire Politique|points de réputation|points de capture|on abandonne ».†",
    }
    assert [words for words in wanted[language].split("|") if words not in page] == []
    # The diagram of the seats comes last.
    assert page.endswith({"en": "USA", "fr": "États-Unis"}[language])


def test_cut_marks_give_poker_cards_that_meet_their_backs(kit):
    _, _, pdf = kit
    per_mm = 8
    for page in (3, 4):
        dark = render(pdf, page, per_mm) < 160
        rows, columns = (np.flatnonzero(dark.any(axis=axis)) for axis in (1, 0))
        across = centres(dark[rows[0] + per_mm]) / per_mm
        down = centres(dark[:, columns[0] + per_mm]) / per_mm
        assert np.diff(across) == pytest.approx([63.5] * 4, abs=0.2)
        assert np.diff(down) == pytest.approx([88.9] * 2, abs=0.2)
        assert across[0] + across[-1] == pytest.approx(dark.shape[1] / per_mm, abs=0.3)
        assert down[0] + down[-1] == pytest.approx(dark.shape[0] / per_mm, abs=0.3)


def test_backs_are_identical_either_way_up(kit):
    _, _, pdf = kit
    first, *others = (render(pdf, page) for page in (4, 6, 8))
    assert all(np.array_equal(first, other) for other in others)

    rows, columns = (np.flatnonzero((first < 160).any(axis=axis)) for axis in (1, 0))
    marks = 6 * 4
    grid = first[
        rows[0] + marks : rows[-1] + 1 - marks, columns[0] + marks : columns[-1] + 1 - marks
    ]
    # Blurred to 16 x 16 a card, since no card begins on a whole pixel.
    coarse = np.asarray(Image.fromarray(grid).resize((64, 32), Image.Resampling.BOX)).astype(int)
    backs = [back for row in np.split(coarse, 2) for back in np.split(row, 4, axis=1)]
    assert np.ptp(backs[0]) > 100
    for back in (*backs[1:], backs[0][::-1, ::-1]):
        assert np.abs(back - backs[0]).mean() < 8


def test_nothing_lies_where_a_printer_cannot_reach(kit):
    _, _, pdf = kit
    for page in (1, 2, 3, 9, 10, 11):
        ink = render(pdf, page, per_mm=2) < 250
        assert ink[10:-10, 10:-10].sum() == ink.sum() > 0


def test_it_follows_the_configured_deck_and_rules(tmp_path):
    (file := tmp_path / "odd.toml").write_text(ODD_RULES)
    pages = texts(make_kit(load_config(file), "a4", {}))
    assert faces(pages[2:10:2], "en") == [4, 15, 5, 5]
    assert "p. 3–10 29 cards" in flat(pages[0])
    rules, help_cards, board = flat(pages[1]), flat(pages[10]), flat(pages[11])
    assert "11 Secret Files, 1 Merchandise, 1 Counter Spy.†" in rules
    assert "12 reputation (never above 12) and no capture points" in rules
    assert "† marks a ruling: it is ours" in rules
    assert "she only narrates" in rules
    assert "trust" not in rules
    for figure in ("Obtain 1 Weapon or 20 Secret Files", "up to 12", "turn 999"):
        assert help_cards.count(figure) == 4
    assert "13 cards" in board


def own_config(folder, text):
    (folder / "en").mkdir()
    (folder / "en" / "kit.toml").write_text(text, encoding="utf-8")
    return load_config(None, {"lines": folder})


def test_own_words_are_printed_as_written(tmp_path):
    note = "Шпион --a-- __b__ [c](d) <e>"
    config = own_config(tmp_path, f'[cover]\nhelp_note = "{note}"')
    assert note in flat(texts(make_kit(config, "a4", {}))[0])


def test_own_words_that_cannot_fit_are_refused(tmp_path):
    config = own_config(tmp_path, f'[card]\nfiles = "{"Far too long. " * 40}"')
    with pytest.raises(BadInput, match=r"Far too long.*does not fit"):
        make_kit(config, "a4", {})


def test_both_printed_codes_scan():
    addresses = {
        "by_name": "http://box.local:8062/abcdefghijkmnpqrstuv/",
        "by_number": "http://192.168.1.20:8062/abcdefghijkmnpqrstuv/",
    }
    pdf = make_kit(load_config(), "letter", addresses)
    assert {code.text for code in zxingcpp.read_barcodes(render(pdf, 12))} == {*addresses.values()}


def test_a_box_with_a_page_gets_its_code(tmp_path):
    (config := tmp_path / "box.toml").write_text('[web]\nenabled = true\nhost = "127.0.0.1"')
    done = run_kit(tmp_path / "kit.pdf", "--config", config, "--state-dir", tmp_path / "state")
    assert done.returncode == 0
    secret = tmp_path / "state" / "web-secret"
    (code,) = zxingcpp.read_barcodes(render((tmp_path / "kit.pdf").read_bytes(), 12))
    assert code.text == f"http://127.0.0.1:8062/{secret.read_text().strip()}/"
    assert stat.S_IMODE(secret.stat().st_mode) == 0o600
    assert "this machine only" in done.stderr


def test_an_unwritable_file_fails_cleanly(tmp_path):
    file = tmp_path / "missing" / "kit.pdf"
    done = run_kit(file, "--state-dir", tmp_path / "state")
    assert done.returncode == 2
    assert done.stderr.startswith(f"voicemaster: {file}: cannot be written")
    assert done.stderr.count("\n") == 1
    assert list(tmp_path.iterdir()) == []
