"""The board: four corners around Transit and the Stack."""

from collections import Counter
from collections.abc import Iterable

from voicemaster.art.words import Words
from voicemaster.kit import cards
from voicemaster.kit.sheet import CREAM, FACTION_INK, GREY, INK, MANILA, WHITE, Rect, Sheet
from voicemaster.rules.cards import DEAL, FACTION, SEEKS, Card, Nation, in_order
from voicemaster.rules.state import Rules

WIDTH, HEIGHT = 260, 192
CORNER = (58, 80)


def draw_board(sheet: Sheet, rules: Rules) -> None:
    words, board = sheet.words, sheet.page(WIDTH, HEIGHT)
    _globe(sheet, board)
    sheet.rect(board, line=1)
    inner = board.inset(3)
    # Each half faces the two players on its side, which makes the seats run clockwise.
    for degrees, left, right in ((0, Nation.USA, Nation.CUBA), (180, Nation.UK, Nation.USSR)):
        with sheet.turned(board, degrees):
            row = inner.band(inner.h - CORNER[1], CORNER[1])
            _corner(sheet, row.column(0, CORNER[0]), left, rules)
            _corner(sheet, row.column(row.w - CORNER[0]), right, rules)
            plate = inner.band(inner.h - 31, 27).middle(112, 27)
            sheet.rect(plate, WHITE, line=0.5)
            sheet.label(words("name.game"), plate.band(2, 15).inset(16, 0), 38)
            note = plate.band(17, 8).inset(16, 0)
            sheet.paragraph(words("board.clockwise"), note, 9.5, align="C", centred=True)
            for art, x in (("plane", 3), ("phone", plate.w - 14)):
                sheet.art(art, plate.column(x, 11))
            for degrees_of_arrow, spot in (
                (90, inner.column(0, CORNER[0]).middle(14, 14)),
                (180, plate.band(-12, 10).middle(10, 10)),
            ):
                with sheet.turned(spot, degrees_of_arrow):
                    sheet.art("arrow", spot, ink=GREY)

    slots = board.middle(2 * cards.WIDTH + 5, cards.HEIGHT)
    in_stack = words("board.stack", cards=words.count("cards", len(rules.stack)))
    _slot(
        sheet, slots.column(0, cards.WIDTH), "atom", words("name.transit"), words("board.transit")
    )
    _slot(sheet, slots.column(cards.WIDTH + 5), "stack", words("name.stack"), in_stack)


def listed(words: Words, pile: Iterable[Card]) -> str:
    """As in "2 Weapons, 1 Merchandise"."""
    counts = [words.count(card, n) for card, n in Counter(in_order(tuple(pile))).items()]
    return words("kit.comma").join(counts) or words.count("cards", 0)


def _globe(sheet: Sheet, board: Rect) -> None:
    """The world from above the pole, as the Cold War's maps drew it."""
    sheet.rect(board, CREAM)
    x, y = board.centre
    with sheet.pdf.rect_clip(*board):
        for degrees in range(0, 180, 15):
            with sheet.turned(board, degrees):
                sheet.line(x - WIDTH, y, x + WIDTH, y, width=0.4, ink=MANILA)
        sheet.pdf.set_draw_color(MANILA)
        sheet.pdf.set_line_width(0.4)
        for radius in range(18, 170, 18):
            sheet.pdf.circle(x, y, radius)


def _corner(sheet: Sheet, box: Rect, nation: Nation, rules: Rules) -> None:
    words, faction, sought = sheet.words, FACTION[nation], SEEKS[nation]
    ink = FACTION_INK[faction]
    sheet.rect(box, WHITE, line=0.7, ink=ink)
    nameplate(sheet, box.band(0, 13), nation)
    spot = box.band(16, 30).middle(42, 30)
    with sheet.dotted():
        sheet.rect(spot, line=0.3, ink=GREY)
    sheet.art(faction, spot.band(4, 15), ink=ink)
    sheet.label(words("board.statuette").upper(), spot.band(21, 6), 7.5, "typed", ink=GREY)

    goal = box.band(49, 14).inset(3, 0)
    sheet.art(sought, goal.column(0, 14), accent=cards.ACCENT[sought])
    seeks = words("board.seeks", cards=words.count(sought, rules.target(sought)))
    sheet.paragraph(seeks, goal.column(16), 9.5, "typed", centred=True)
    start = box.band(65, 14).inset(3, 0)
    sheet.rule(start)
    starts = words("board.starts", cards=listed(words, DEAL[nation]))
    sheet.paragraph(starts, start.inset(0, 0.5), 9.5, centred=True)


def nameplate(sheet: Sheet, box: Rect, nation: Nation) -> None:
    """Solid for the Reds and outlined for the Blues, so that grey print keeps them apart."""
    faction = FACTION[nation]
    ink = FACTION_INK[faction]
    ground, letters = (ink, WHITE) if faction == "red" else (WHITE, ink)
    sheet.rect(box, ground, line=0.7, ink=ink)
    emblem = box.h * 0.55
    sheet.art(faction, box.column(2, emblem), ink=letters)
    name = box.column(emblem + 2).inset(2, 0)
    sheet.label(sheet.words(f"name.{nation}"), name, box.h * 2.1, ink=letters)


def _slot(sheet: Sheet, box: Rect, art: str, name: str, note: str) -> None:
    sheet.rect(box, WHITE, line=0.7, ink=INK, radius=3)
    with sheet.dotted():
        sheet.rect(box.inset(2.5), line=0.3, ink=GREY)
    sheet.art(art, box.middle(26, 26))
    for degrees in (0, 180):
        with sheet.turned(box, degrees):
            sheet.label(name, box.band(box.h - 27, 13).inset(6, 0), 32)
            sheet.label(note, box.band(box.h - 14, 6).inset(5, 0), 10, "text")
