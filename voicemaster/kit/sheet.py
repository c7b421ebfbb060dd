"""A PDF with the kit's inks, type and pictures, and text that shrinks to fit its place."""

import io
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from fpdf import FPDF
from matplotlib.font_manager import FontProperties, findfont

from voicemaster.art.drawings import picture
from voicemaster.art.lettering import stencil_font
from voicemaster.art.words import Words
from voicemaster.system.errors import BadInput, printable

Paper = Literal["a4", "letter"]
Face = Literal["stencil", "typed", "text"]
Align = Literal["L", "C", "R"]

INK, WHITE, GREY = "#1d1b17", "#ffffff", "#5c574c"
MANILA, CREAM, OCHRE = "#e6d3a3", "#f7f0dc", "#e3b23c"
# Printed in grey, the red is much the darker. The emblems tell the factions apart too.
FACTION_INK = {"red": "#a3201a", "blue": "#1f4f86"}
FACTION_COAT = {"red": "#b3281e", "blue": "#7fa9d6"}

POINT = 25.4 / 72
LEADING = 1.2
SMALLEST = 5.5
# Matplotlib, which draws the simulator's plots, brings these freely licensed fonts with it.
FONTS = (
    ("typed", "", "DejaVu Sans Mono", "bold"),
    ("text", "", "STIXGeneral", "normal"),
    ("text", "B", "STIXGeneral", "bold"),
)


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def band(self, top: float, height: float) -> "Rect":
        """The full width, `top` below the upper edge."""
        return Rect(self.x, self.y + top, self.w, height)

    def column(self, left: float, width: float | None = None) -> "Rect":
        """The full height, `left` from the left edge; by default, all that remains."""
        return Rect(self.x + left, self.y, self.w - left if width is None else width, self.h)

    def middle(self, width: float, height: float) -> "Rect":
        return self.inset((self.w - width) / 2, (self.h - height) / 2)


class _Pdf(FPDF):
    """Leaves **bold** as the only markup, so that "--renew" is not underlined."""

    MARKDOWN_ITALICS_MARKER = MARKDOWN_UNDERLINE_MARKER = MARKDOWN_STRIKETHROUGH_MARKER = "\0\0"
    MARKDOWN_MARKERS = ("**",) * 4
    MARKDOWN_LINK_REGEX = re.compile("(?!)")


class Sheet:
    def __init__(self, paper: Paper, words: Words) -> None:
        self.words = words
        self.pdf = pdf = _Pdf(format=paper)
        pdf.set_auto_page_break(False)
        pdf.set_margin(0)
        pdf.c_margin = 0
        for face, style, family, weight in FONTS:
            font = FontProperties(family=family, weight=weight)
            pdf.add_font(face, style, str(findfont(font, fallback_to_default=False)))
        pdf.set_fallback_fonts(["typed"], exact_match=False)

    @contextmanager
    def open(self) -> Iterator["Sheet"]:
        """fpdf2 wants a font as a file, and reads it until the PDF is put out."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            (font := Path(folder, "stencil.ttf")).write_bytes(stencil_font())
            self.pdf.add_font("stencil", "", font)
            yield self

    def page(self, width: float, height: float) -> Rect:
        """Start a page, and return a box of this size at its centre."""
        self.pdf.add_page(orientation="L" if width > height else "P")
        return Rect(0, 0, self.pdf.w, self.pdf.h).middle(width, height)

    def rect(
        self, box: Rect, fill: str | None = None, line: float = 0, ink: str = INK, radius: float = 0
    ) -> None:
        self.pdf.set_fill_color(fill or WHITE)
        self.pdf.set_draw_color(ink)
        self.pdf.set_line_width(line)
        style = "D" * bool(line) + "F" * bool(fill)
        self.pdf.rect(*box, style=style, round_corners=bool(radius), corner_radius=radius)

    def line(self, *ends: float, width: float = 0.2, ink: str = INK) -> None:
        self.pdf.set_draw_color(ink)
        self.pdf.set_line_width(width)
        self.pdf.line(*ends)

    def rule(self, box: Rect, width: float = 0.2) -> None:
        """A line along the top of the box."""
        self.line(box.x, box.y, box.right, box.y, width=width)

    @contextmanager
    def dotted(self) -> Iterator[None]:
        self.pdf.set_dash_pattern(dash=0.8, gap=1.2)
        yield
        self.pdf.set_dash_pattern()

    @contextmanager
    def turned(self, box: Rect, degrees: float) -> Iterator[None]:
        with self.pdf.rotation(degrees, *box.centre):
            yield

    def art(
        self, name: str, box: Rect, ink: str = INK, accent: str = OCHRE, paper: str = WHITE
    ) -> None:
        """The largest square that fits, at the centre of the box."""
        side = min(box.w, box.h)
        self.svg(picture(name, ink, paper, accent), box.middle(side, side))

    def svg(self, source: str, box: Rect) -> None:
        self.pdf.image(io.BytesIO(source.encode()), *box)

    def label(
        self,
        text: str,
        box: Rect,
        size: float,
        face: Face = "stencil",
        align: Align = "C",
        ink: str = INK,
    ) -> None:
        """One line, with its capitals centred on the height of the box."""
        text = _plain(text)
        self.pdf.set_font(face, size=size)
        size *= min(1, box.w / max(self.pdf.get_string_width(text), 1e-3))
        if size < SMALLEST:
            raise too_long(text)
        self.pdf.set_font(face, size=size)
        self.pdf.set_text_color(ink)
        self.pdf.set_xy(box.x, box.y + 0.05 * size * POINT)
        self.pdf.cell(box.w, box.h, text, align=align)

    def height(self, text: str, width: float, size: float, face: Face = "text") -> float:
        self.pdf.set_font(face, size=size)
        lines = self.pdf.multi_cell(
            width, 1, _flowing(text), markdown=face == "text", dry_run=True, output="LINES"
        )
        assert isinstance(lines, list)
        return len(lines) * size * POINT * LEADING

    def paragraph(
        self,
        text: str,
        box: Rect,
        size: float,
        face: Face = "text",
        align: Align = "L",
        ink: str = INK,
        centred: bool = False,
    ) -> None:
        while (height := self.height(text, box.w, size, face)) > box.h + 0.01:
            if (size := size - 0.25) < SMALLEST:
                raise too_long(text)
        self.pdf.set_text_color(ink)
        self.pdf.set_xy(box.x, box.y + centred * (box.h - height) / 2)
        step = size * POINT * LEADING
        self.pdf.multi_cell(box.w, step, _flowing(text), align=align, markdown=face == "text")

    def stamp(self, text: str, box: Rect, degrees: float, ink: str = FACTION_INK["red"]) -> None:
        with self.turned(box, degrees):
            self.rect(box, line=0.9, ink=ink, radius=1.2)
            self.rect(box.inset(1.3), line=0.25, ink=ink)
            self.label(text, box.inset(3.5, 0), box.h * 2, ink=ink)

    def grid(self, area: Rect, columns: int, rows: int) -> list[Rect]:
        """Divide the area into cells, with cut marks in the margin."""
        w, h = area.w / columns, area.h / rows
        for x in (area.x + column * w for column in range(columns + 1)):
            self.line(x, area.y - 6, x, area.y - 1.5)
            self.line(x, area.bottom + 1.5, x, area.bottom + 6)
        for y in (area.y + row * h for row in range(rows + 1)):
            self.line(area.x - 6, y, area.x - 1.5, y)
            self.line(area.right + 1.5, y, area.right + 6, y)
        return [
            Rect(area.x + column * w, area.y + row * h, w, h)
            for row in range(rows)
            for column in range(columns)
        ]


def too_long(text: str) -> BadInput:
    cause = f"the text that begins {text[:40]!r} does not fit its place"
    return BadInput("the kit", cause, "Shorten it in your own kit.toml or page.toml.")


def _plain(text: str) -> str:
    return printable(text.replace("\n", " ").replace("\u202f", "\u00a0"))


def _flowing(text: str) -> str:
    """Keep a number with its noun."""
    return re.sub(r"(?<=\d) ", "\u00a0", _plain(text))
