import io

import pytest
from fontTools.ttLib import TTFont

from voicemaster.art.lettering import stencil_font
from voicemaster.art.words import load_words
from voicemaster.settings.config import languages


@pytest.mark.parametrize("language", languages())
def test_the_stencil_has_every_letter_of_the_names_and_buttons(language):
    drawn = TTFont(io.BytesIO(stencil_font())).getBestCmap()
    entries = load_words(language, None, "page.toml", "kit.toml").entries
    headings = [
        text.replace("{card}", "")
        for key, text in entries.items()
        if key.startswith(("name.", "button.", "victory.")) or key.endswith("title")
    ]
    assert {char for char in "".join(headings) if ord(char) not in drawn} == set()
