"""The deck: eight poker-size cards to a sheet, each sheet followed by its backs."""

import math

from voicemaster.kit.sheet import CREAM, GREY, INK, MANILA, OCHRE, WHITE, Rect, Sheet
from voicemaster.rules.cards import DEAL, OBJECTIVES, Card, in_order
from voicemaster.rules.state import Rules

WIDTH, HEIGHT = 63.5, 88.9
COLUMNS, ROWS = 4, 2
ACCENT = {
    Card.WEAPONS: "#f0a030",
    Card.FILES: "#e8cf7a",
    Card.MERCHANDISE: "#a9bd7a",
    Card.COUNTER_SPY: "#b9b2cf",
}


def deck(rules: Rules) -> tuple[Card, ...]:
    return in_order((*(card for hand in DEAL.values() for card in hand), *rules.stack))


def sheets(rules: Rules) -> int:
    return math.ceil(len(deck(rules)) / (COLUMNS * ROWS))


def draw_cards(sheet: Sheet, rules: Rules) -> None:
    cards, count = deck(rules), sheets(rules)
    for first in range(count):
        # Every sheet gets a share of each kind, so a back that is printed askew tells nothing.
        for card, box in zip(cards[first::count], _cells(sheet), strict=False):
            _face(sheet, box, card, rules)
        # A full, centred sheet of backs that read both ways up fits however the printer flips it.
        for box in _cells(sheet):
            _back(sheet, box)


def _cells(sheet: Sheet) -> list[Rect]:
    return sheet.grid(sheet.page(COLUMNS * WIDTH, ROWS * HEIGHT), COLUMNS, ROWS)


def _face(sheet: Sheet, box: Rect, card: Card, rules: Rules) -> None:
    words, accent = sheet.words, ACCENT[card]
    frame = box.inset(3.5)
    sheet.rect(frame, WHITE, line=0.5, radius=2)
    inner = frame.inset(2.2)

    # The corner picture shows when the hand is fanned.
    head = inner.band(0, 9.5)
    sheet.art(card, head.column(0, 9.5), accent=accent)
    objective = card in OBJECTIVES
    tag = head.column(inner.w - 27).inset(0, 2.2)
    sheet.rect(tag, INK if objective else WHITE, line=0.3)
    kind = words("card.objective" if objective else "card.utility").upper()
    sheet.label(kind, tag.inset(1, 0), 8, "typed", ink=WHITE if objective else INK)

    plate = inner.band(11, 41)
    sheet.rect(plate, CREAM)
    for radius in (20, 15.5):
        sheet.pdf.set_draw_color(accent)
        sheet.pdf.set_line_width(0.35)
        sheet.pdf.circle(*plate.centre, radius - 1)
    x, y = plate.centre
    sheet.line(plate.x, y, plate.right, y, ink=accent, width=0.35)
    sheet.line(x, plate.y, x, plate.bottom, ink=accent, width=0.35)
    sheet.art(card, plate.inset(2.5), accent=accent)

    title = inner.band(52, 10.5)
    sheet.rect(title, accent)
    sheet.rule(title, 0.5)
    sheet.label(words(f"name.{card}"), title.inset(2, 0), 23)
    effect = words(f"card.{card}", **words.figures(rules))
    sheet.paragraph(effect, inner.band(63.5, 14), 9.5, align="C", centred=True)


def _back(sheet: Sheet, box: Rect) -> None:
    # The white border hides a crooked cut, which would otherwise mark the card.
    frame = box.inset(4.5)
    sheet.rect(frame, MANILA, line=0.6, radius=2)
    weave = frame.inset(1.8)
    # A close pattern, as inside an envelope, keeps the face from showing through.
    with sheet.pdf.rect_clip(*weave):
        x, y = weave.centre
        for step in range(-30, 31):
            for slope in (-1, 1):
                ends = (x + step * 2.2 - 45, y - slope * 45, x + step * 2.2 + 45, y + slope * 45)
                sheet.line(*ends, width=0.25, ink=GREY)
    sheet.rect(weave, line=0.3)
    sheet.pdf.set_fill_color(CREAM)
    sheet.pdf.set_line_width(0.8)
    sheet.pdf.circle(*box.centre, 19, "DF")
    sheet.art("atom", box.middle(33, 33), accent=OCHRE)
    for degrees in (0, 180):
        with sheet.turned(box, degrees):
            plate = weave.band(5, 9).inset(5, 0)
            sheet.rect(plate, INK)
            sheet.label(sheet.words("name.game"), plate.inset(2, 0), 17, ink=CREAM)
