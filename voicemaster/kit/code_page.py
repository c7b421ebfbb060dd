"""The QR code that opens the phone page."""

from collections.abc import Mapping

import segno

from voicemaster.kit.sheet import GREY, INK, WHITE, Rect, Sheet

WIDTH, HEIGHT = 176, 178
SIDE = 68


def draw_codes(sheet: Sheet, addresses: Mapping[str, str]) -> None:
    """`addresses` is keyed "by_name" or "by_number"."""
    words, card = sheet.words, sheet.page(WIDTH, HEIGHT)
    sheet.grid(card, 1, 1)
    frame = card.inset(4)
    sheet.rect(frame, line=0.7)
    head = frame.band(0, 22)
    sheet.rect(head, INK)
    sheet.art("phone", head.column(5, 15), ink=WHITE, paper=INK)
    sheet.label(words("code.title"), head.column(20).inset(5, 0), 34, align="L", ink=WHITE)
    sheet.paragraph(words("code.how"), frame.band(25, 12).inset(6, 0), 13, align="C", centred=True)

    width = frame.w / len(addresses)
    for index, (kind, address) in enumerate(addresses.items()):
        column = frame.column(index * width, width).inset(5, 0)
        _code(sheet, column.band(46, SIDE).middle(SIDE, SIDE), address)
        split = address.index("/", len("http://")) + 1
        for top, part in ((122, address[:split]), (127, address[split:])):
            sheet.paragraph(part, column.band(top, 5), 10, "typed", "C")
        sheet.paragraph(words(f"code.{kind}"), column.band(135, 15), 11, align="C")
    foot = frame.band(frame.h - 14, 14)
    sheet.rule(foot)
    sheet.paragraph(words("code.secret"), foot.inset(5, 1), 10, align="C", ink=GREY, centred=True)


def _code(sheet: Sheet, box: Rect, address: str) -> None:
    rows = segno.make_qr(address, error="q").matrix
    # One path, since a viewer leaves hairlines between squares that are filled one by one.
    squares = "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}">'
    sheet.svg(f'{opening}<path d="{squares}" fill="#000000" stroke="none"/></svg>', box)
