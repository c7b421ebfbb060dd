"""Makes a font of the capitals in stencil.toml, so that headings are real text everywhere."""

import io
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

SCALE = 5  # font units to a step of the grid
CAP_HEIGHT = 140 * SCALE
BEARING = 7  # grid steps on each side of a letter
TIGHT, TIGHT_BEARING = "ATVWY", 2  # these bring their own white space
ASCENT, DESCENT = 900, 200
ALIASES = {"\u00a0": " ", "\u202f": " ", "’": "'", "−": "–"}


@cache
def stencil_font() -> bytes:
    """A TrueType file. Small letters are drawn as capitals."""
    drawings = tomllib.loads(Path(__file__).with_name("stencil.toml").read_text("utf-8"))
    letters, accents = drawings["letters"], drawings["accents"]
    shapes = {char: (width, path, "") for char, (width, path) in letters.items()}
    for mark, accent in accents.items():
        for base in "ACEINOUY":
            if len(char := unicodedata.normalize("NFC", base + mark)) == 1:
                shapes[char] = (*letters[base], accent)
    shapes |= {char.lower(): shape for char, shape in shapes.items()}
    shapes |= {alias: shapes[char] for alias, char in ALIASES.items()}

    glyphs, metrics = {".notdef": _glyph(0, 0, "", "")}, {".notdef": (CAP_HEIGHT // 2, 0)}
    names = {char: f"uni{ord(char):04X}" for char in shapes}
    for char, (width, path, accent) in shapes.items():
        tight = unicodedata.normalize("NFD", char.upper())[0] in TIGHT
        bearing = TIGHT_BEARING if tight else BEARING
        glyphs[names[char]] = glyph = _glyph(bearing, width, path, accent)
        left = min((x for x, _ in glyph.coordinates), default=0)
        metrics[names[char]] = ((width + 2 * bearing) * SCALE, left)

    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(char): name for char, name in names.items()})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    name = "Dossier Stencil"
    font.setupNameTable({"familyName": name, "styleName": "Regular", "fullName": name})
    font.setupOS2(
        sTypoAscender=ASCENT,
        sTypoDescender=-DESCENT,
        usWinAscent=ASCENT,
        usWinDescent=DESCENT,
        sCapHeight=CAP_HEIGHT,
        fsType=0,
    )
    font.setupPost()
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


def _glyph(bearing: int, width: int, path: str, accent: str) -> Any:
    pen = TTGlyphPen(None)
    for outline, left in ((path, bearing), (accent, bearing + width / 2)):
        if outline:
            parse_path(outline, TransformPen(pen, (SCALE, 0, 0, -SCALE, left * SCALE, CAP_HEIGHT)))
    return pen.glyph()
