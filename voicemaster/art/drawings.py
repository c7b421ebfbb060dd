"""The pictures. Each is drawn on a square of 100 in three stand-in colours, replaced at use."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("pictures")
_STAND_INS = re.compile(r'"(black|white|gray)"')
_STANDING = 'preserveAspectRatio="xMidYMax"'  # a bust in a tall frame stays on the sill


def picture(name: str, ink: str, paper: str, accent: str) -> str:
    """One picture as an SVG document."""
    colours = {"black": ink, "white": paper, "gray": accent}
    return _STAND_INS.sub(lambda match: f'"{colours[match[1]]}"', _source(name))


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.svg"))


def symbols() -> str:
    """Every picture as a <symbol id="art-NAME">, coloured by the page's style sheet."""
    coloured = {
        name: picture(name, "currentColor", "var(--ground)", "var(--accent)") for name in names()
    }
    return "".join(
        svg.replace("<svg ", f'<symbol id="art-{name}" {_STANDING} ').replace("</svg>", "</symbol>")
        for name, svg in coloured.items()
    )


@cache
def _source(name: str) -> str:
    return (FOLDER / f"{name}.svg").read_text("utf-8")
