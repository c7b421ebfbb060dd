"""Puts the kit's pages in order."""

from collections.abc import Mapping

from fpdf import ViewerPreferences

from voicemaster.art.words import load_words
from voicemaster.kit import cards
from voicemaster.kit.board import draw_board
from voicemaster.kit.code_page import draw_codes
from voicemaster.kit.cover import draw_cover
from voicemaster.kit.help_cards import draw_help_cards
from voicemaster.kit.rules_page import draw_rules
from voicemaster.kit.sheet import Paper, Sheet
from voicemaster.kit.stands import draw_stands
from voicemaster.settings.config import Config


def make_kit(config: Config, paper: Paper, addresses: Mapping[str, str]) -> bytes:
    """The PDF. It has a page for the QR code if there are `addresses`."""
    words = load_words(config.language, config.own_lines, "page.toml", "kit.toml")
    rules = config.rules.as_rules()
    # Cover and rules come first, so that printing on both sides puts each back on its face.
    lengths = {
        "rules": 1,
        "cards": 2 * cards.sheets(rules),
        "help": 1,
        "board": 1,
        "stands": 1,
        **({"code": 1} if addresses else {}),
    }
    contents, page = {}, 2
    for part, length in lengths.items():
        contents[part] = range(page, page := page + length)

    with Sheet(paper, words).open() as sheet:
        sheet.pdf.set_title(f"{words('name.game')} · {words('kit.title')}")
        sheet.pdf.set_subject(words("page.credit"))
        sheet.pdf.set_lang(config.language)
        sheet.pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
        draw_cover(sheet, contents, len(cards.deck(rules)))
        draw_rules(sheet, rules, config.genevieve.interventions)
        cards.draw_cards(sheet, rules)
        draw_help_cards(sheet, rules)
        draw_board(sheet, rules)
        draw_stands(sheet)
        if addresses:
            draw_codes(sheet, addresses)
        return bytes(sheet.pdf.output())
