"""The first page: what is inside, how to print it, and whose game it is."""

from collections.abc import Mapping

from voicemaster.kit.sheet import CREAM, FACTION_COAT, GREY, INK, MANILA, WHITE, Rect, Sheet
from voicemaster.rules.cards import FACTION, NATIONS

WIDTH, HEIGHT = 184, 256
ROW = 15


def draw_cover(sheet: Sheet, contents: Mapping[str, range], cards: int) -> None:
    words, area = sheet.words, sheet.page(WIDTH, HEIGHT)
    _folder(sheet, area.band(0, 124))

    sheet.label(words("cover.contents"), area.band(129, 9), 22, align="L")
    for index, (part, pages) in enumerate(contents.items()):
        row = area.band(140 + index * ROW, ROW)
        sheet.rule(row)
        key = "cover.page" if len(pages) == 1 else "cover.pages"
        where = words(key, first=pages[0], last=pages[-1])
        sheet.label(where, row.column(0, 21), 10, "typed", "L")
        title = words(f"cover.{part}", cards=words.count("cards", cards))
        sheet.paragraph(title, row.column(23, 50).inset(0, 1), 10, "typed", centred=True)
        sheet.paragraph(words(f"cover.{part}_note"), row.column(76).inset(0, 1), 10.5, centred=True)

    scale = area.band(HEIGHT - 20, 8)
    for step in range(5):
        sheet.rect(
            Rect(scale.x + 10 * step, scale.y + 2.5, 10, 3), (INK, WHITE)[step % 2], line=0.1
        )
    sheet.label(words("cover.scale"), scale.column(54), 10.5, "text", "L")
    sheet.rule(area.band(HEIGHT - 8, 0), 1)
    sheet.label(words("page.credit"), area.band(HEIGHT - 6, 6), 11, "text")


def _folder(sheet: Sheet, box: Rect) -> None:
    words, tab = sheet.words, box.band(0, 14).column(0, 78)
    sheet.rect(tab, MANILA, line=0.6, radius=2)
    sheet.label(words("kit.title").upper(), tab.band(0, 10).inset(5, 0), 11, "typed", "L")
    cover = box.band(10, box.h - 10)
    sheet.rect(cover, MANILA, line=0.6)
    inner = cover.inset(9)
    sheet.label(words("name.game"), inner.band(0, 25).column(0, 138), 74, align="L")
    sheet.art("atom", inner.band(0, 25).column(inner.w - 25))
    sheet.rule(inner.band(28, 0), 1)
    sheet.paragraph(words("cover.pitch"), inner.band(32, 18).column(0, 104), 11, "typed")
    sheet.stamp(words("page.classified"), inner.band(33, 14).column(inner.w - 52), 7)

    faces = (*NATIONS[:2], "genevieve", *NATIONS[2:])
    for index, (face, tilt) in enumerate(zip(faces, (3, -2, 1, -3, 2), strict=True)):
        photo = inner.band(56, 39).column(index * 33.75, 31)
        with sheet.turned(photo, tilt):
            sheet.rect(photo, WHITE, line=0.3, ink=GREY)
            window = photo.inset(2).band(0, 29)
            sheet.rect(window, CREAM)
            coat = next((FACTION_COAT[FACTION[n]] for n in NATIONS if n == face), "#8a8f52")
            sheet.art(face, window.band(2, 27), accent=coat)
            sheet.label(words(f"name.{face}"), photo.band(31.5, 7).inset(2, 0), 13)
