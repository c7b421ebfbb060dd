"""The rules, on one page of two columns."""

from voicemaster.kit.board import listed, nameplate
from voicemaster.kit.sheet import CREAM, FACTION_COAT, GREY, INK, SMALLEST, Rect, Sheet, too_long
from voicemaster.rules.cards import FACTION, NATIONS, Nation
from voicemaster.rules.state import Rules

WIDTH, HEIGHT = 184, 256
GUTTER, HEADING, GAP = 7, 10, 1.6
COLUMNS = (("table", "winning", "turn"), ("cards", "genevieve", "voice", "repairs"))
SEATING = 52  # the height of the diagram, which is left out when the text needs the room
READABLE = 9  # points: the text shrinks this far for the diagram
SEATS = ((0, 0), (1, 0), (1, 1), (0, 1))
FIRST_TURN = {Nation.USSR: "plane", Nation.USA: "phone"}
PICTURES = {
    "table": "atom",
    "winning": "reputation",
    "turn": "plane",
    "cards": "files",
    "genevieve": "genevieve",
    "voice": "microphone",
    "repairs": "undo",
}


def draw_rules(sheet: Sheet, rules: Rules, interventions: bool) -> None:
    words, area = sheet.words, sheet.page(WIDTH, HEIGHT)
    sheet.label(words("rules.title"), area.band(0, 14).column(0, 120), 40, align="L")
    sheet.label(words("name.game").upper(), area.band(7, 7).column(124), 11, "typed", "R")
    sheet.rule(area.band(15.5, 0), 1)
    sheet.label(words("rules.ruling"), area.band(17, 6), 10.5, "text", "L")
    sheet.rule(area.band(HEIGHT - 6, 0))
    sheet.label(words("page.credit"), area.band(HEIGHT - 5, 5), 9, "text", ink=GREY)

    facts = words.figures(rules) | {"stack": listed(words, rules.stack)}
    left_out = {"title", *(("narrator",) if interventions else ("agent", "trust", "advice"))}
    texts = {
        section: [
            words(key, **facts)
            for key in words.entries
            if key.startswith(f"rules.{section}.") and key.rpartition(".")[2] not in left_out
        ]
        for section in PICTURES
    }
    body, width = area.band(24, HEIGHT - 31), (WIDTH - GUTTER) / 2
    size = _largest_type(sheet, texts, Rect(0, 0, width, body.h))
    for index, sections in enumerate(COLUMNS):
        column, top = body.column(index * (width + GUTTER), width), 0.0
        for section in sections:
            head = column.band(top + 1.5, 6.5)
            sheet.art(PICTURES[section], head.column(0, 6.5))
            sheet.label(words(f"rules.{section}.title"), head.column(8.5), 16, align="L", ink=INK)
            sheet.rule(column.band(top + 8.7, 0), 0.3)
            top += HEADING
            for text in texts[section]:
                height = sheet.height(text, width, size)
                sheet.paragraph(text, column.band(top, height), size)
                top += height + GAP
    if column.h - top > SEATING:
        _seating(sheet, column.band(top, column.h - top).middle(width, SEATING - 1))


def _seating(sheet: Sheet, box: Rect) -> None:
    """The four seats at the first turn."""
    sheet.rect(box, CREAM, line=0.3)
    inner = box.inset(3)
    for nation, (across, down), heading in zip(NATIONS, SEATS, (0, 270, 180, 90), strict=True):
        seat = inner.band(down * (inner.h - 22), 22).column(across * (inner.w - 29), 29)
        sheet.art(nation, seat.band(0, 16).column(4), accent=FACTION_COAT[FACTION[nation]])
        nameplate(sheet, seat.band(16, 6), nation)
        if nation in FIRST_TURN:
            sheet.art(FIRST_TURN[nation], seat.band(2, 9).column(0, 9), paper=CREAM)
        with sheet.turned(inner, heading):
            sheet.art("arrow", inner.middle(6, 20).band(0, 6), ink=GREY)


def _largest_type(sheet: Sheet, texts: dict[str, list[str]], column: Rect) -> float:
    def height(sections: tuple[str, ...], size: float) -> float:
        paragraphs = (text for section in sections for text in texts[section])
        filled = sum(sheet.height(text, column.w, size) + GAP for text in paragraphs)
        return filled + HEADING * len(sections)

    def fits(size: float) -> bool:
        first, last = (height(sections, size) for sections in COLUMNS)
        return max(first, last + SEATING * (size > READABLE)) <= column.h

    size = 11.5
    while not fits(size):
        if (size := size - 0.5) < SMALLEST:
            raise too_long(max((text for each in texts.values() for text in each), key=len))
    return size
