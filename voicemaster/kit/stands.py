"""The statuettes, the plane and the phone: strips that fold into tents."""

from voicemaster.kit.board import nameplate
from voicemaster.kit.cards import ACCENT
from voicemaster.kit.sheet import CREAM, FACTION_COAT, GREY, INK, WHITE, Rect, Sheet
from voicemaster.rules.cards import FACTION, NATIONS, SEEKS, Nation

WIDTH = 42
TAB, FACE, BASE = 14, 66, 30
TOKENS = {"plane": "sender", "phone": "responder"}


def draw_stands(sheet: Sheet) -> None:
    pieces = (*NATIONS, *TOKENS)
    area = sheet.page(len(pieces) * WIDTH, TAB + 2 * FACE + BASE)
    for piece, strip in zip(pieces, sheet.grid(area, len(pieces), 1), strict=True):
        sheet.rect(strip, line=0.25)
        with sheet.dotted():
            for fold in (TAB, TAB + FACE, TAB + 2 * FACE):
                sheet.rule(strip.band(fold, 0), 0.25)
        for key, box in (("glue", strip.band(0, TAB)), ("base", strip.band(TAB + 2 * FACE, BASE))):
            sheet.label(sheet.words(f"stands.{key}").upper(), box.inset(2), 8, "typed", ink=GREY)
        # The ridge is between the two faces, so the upper one is printed on its head.
        for degrees in (0, 180):
            with sheet.turned(strip.band(TAB, 2 * FACE), degrees):
                face = strip.band(TAB + FACE, FACE).inset(2.5)
                if isinstance(piece, Nation):
                    _statuette(sheet, face, piece)
                else:
                    _token(sheet, face, piece)


def _statuette(sheet: Sheet, box: Rect, nation: Nation) -> None:
    photo = box.band(0, 41)
    sheet.rect(photo, CREAM)
    sheet.art(nation, photo.band(photo.h - photo.w, photo.w), accent=FACTION_COAT[FACTION[nation]])
    sheet.rect(box, line=0.5)
    nameplate(sheet, box.band(41, 10), nation)
    sought, goal = SEEKS[nation], box.band(52, 8).inset(1.5, 0)
    sheet.art(sought, goal.column(0, 8), accent=ACCENT[sought])
    sheet.paragraph(sheet.words(f"name.{sought}"), goal.column(9.5), 8, "typed", centred=True)


def _token(sheet: Sheet, box: Rect, token: str) -> None:
    sheet.rect(box, CREAM, line=0.5)
    sheet.art(token, box.band(0, box.h - 12).inset(2.5), paper=CREAM)
    plate = box.band(box.h - 12, 12)
    sheet.rect(plate, INK)
    sheet.label(sheet.words(f"name.{TOKENS[token]}"), plate.inset(2, 0), 20, ink=WHITE)
