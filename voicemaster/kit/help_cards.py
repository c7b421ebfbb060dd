"""Four Help cards: each call's reward and risk, and what to say."""

from voicemaster.kit.sheet import CREAM, GREY, INK, WHITE, Rect, Sheet
from voicemaster.rules.state import Rules

WIDTH, HEIGHT = 92, 126
CALLS = (("pass", 6, 6), ("denounce", 8.5, 8.5), ("capture", 8.5, 12))  # heights of reward and risk
MARGIN = 15  # for the side headings


def draw_help_cards(sheet: Sheet, rules: Rules) -> None:
    for box in sheet.grid(sheet.page(2 * WIDTH, 2 * HEIGHT), 2, 2):
        _help_card(sheet, box, rules)


def _help_card(sheet: Sheet, box: Rect, rules: Rules) -> None:
    words, figures = sheet.words, sheet.words.figures(rules)
    frame = box.inset(3.5)
    sheet.rect(frame, line=0.5)
    head = frame.band(0, 10)
    sheet.rect(head, INK)
    sheet.label(words("help.title"), head.inset(2.5, 0), 19, align="L", ink=WHITE)
    sheet.art("atom", head.column(head.w - 11, 10).inset(1), ink=WHITE)

    def entry(heading: str, key: str, top: float, height: float) -> float:
        row = frame.band(top, height).inset(2.5, 0)
        sheet.label(words(heading).upper(), row.column(0, MARGIN - 1.5), 7, "typed", "L", GREY)
        sheet.paragraph(words(key, **figures), row.column(MARGIN), 9, centred=True)
        return top + height

    top = 10.0
    for call, reward, risk in CALLS:
        strip = frame.band(top, 11.5)
        sheet.rect(strip, CREAM, line=0.3)
        strip = strip.inset(2.5, 0.8)
        sheet.art(call, strip.column(0, 10), paper=CREAM)
        sheet.label(words(f"button.{call}"), strip.column(MARGIN).band(0, 6), 16, align="L")
        sheet.label(words(f"help.{call}.say"), strip.column(MARGIN).band(6, 4), 7.5, "typed", "L")
        top = entry("help.reward", f"help.{call}.reward", top + 11.8, reward)
        top = entry("help.risk", f"help.{call}.risk", top, risk) + 0.3
    sheet.rule(frame.band(top, 0), 0.5)
    half = (frame.h - top - 1) / 2
    top = entry("help.win_title", "help.win", top + 0.5, half)
    entry("help.manners_title", "help.manners", top, half)
