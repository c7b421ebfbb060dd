"""Bytes to text."""

import pytest

from tests.conftest import ROOT
from voicemaster.system.files import decode

FRENCH = (ROOT / "lines/fr/phrases.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_and_each_line_of_it_read_the_same_in_every_encoding(encoding):
    for text in (FRENCH, *FRENCH.splitlines(), "é", "’", "# coding: cp1252\nGeneviève"):
        data = text.encode(encoding, "replace")
        assert decode(data) == data.decode(encoding)


def test_line_ends_and_loose_accents_are_made_plain():
    assert decode("de\u0301nonce\r\npasse\rcapture\r\r\n".encode()) == "dénonce\npasse\ncapture\n"


def test_bytes_that_are_no_text_spare_what_comes_before():
    assert decode(b"pass\n\x81\xff\x00").startswith("pass\n")
