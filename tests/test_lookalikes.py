"""A mistake that every OCR reading shares is caught by the ink, in pills and in tables."""

import numpy as np
import pytest
from loading import doubts, loaded, texts
from pictures import MARKED_ZEROS, draw, encoded, installed_fonts
from PIL import Image, ImageDraw, ImageFont
from screens import Screen

from paytable_audit.loaders.ocr import cells, lookalikes
from paytable_audit.loaders.screens import pills

BOARD = ["30x", "8x", "1.8x", "0.7x", "0.4x", "0.7x", "1.8x", "8x", "30x"]
LADDER = [["Gems", "Payout"], ["1", "1.03"], ["2", "1.28"], ["3", "2.50"], ["4", "8.71"]]
FONTS = pytest.mark.parametrize("font", installed_fonts(MARKED_ZEROS), ids=lambda font: font.stem)


def taking_zeros_for_eights(module, monkeypatch):
    real = module.recognise
    monkeypatch.setattr(
        module, "recognise", lambda crops: [(text.replace("0", "8"), score) for text, score in real(crops)]
    )


def ink(text, mark=None):
    """`mark` is drawn over the text, which starts at 10 and stands on 50."""
    picture = Image.new("L", (120, 60), 255)
    pen = ImageDraw.Draw(picture)
    pen.text((10, 50), text, 0, ImageFont.load_default(40), "ls")
    if mark:
        pen.line(mark, 0, 5)
    return np.asarray(picture)


@FONTS
def test_marked_zeros_read_as_eights_are_declined_in_pills(font, monkeypatch):
    taking_zeros_for_eights(pills, monkeypatch)
    screen = Screen("Plinko", font)
    screen.board(BOARD, pitch=44, size=13)
    row = loaded("a.jpg", encoded(screen.picture(), "JPEG", quality=85)).rows[-1]
    assert ["0 and 8" in (cell.doubt or "") for cell in row] == ["0" in text for text in BOARD]


@FONTS
def test_marked_zeros_read_as_eights_are_declined_in_a_table(font, monkeypatch):
    content = encoded(draw(LADDER, font, 15), "PNG")
    document = loaded("a.png", content)
    assert (texts(document), doubts(document)) == (LADDER, [])
    taking_zeros_for_eights(cells, monkeypatch)
    assert [cell.text for row in loaded("a.png", content).rows for cell in row if cell.doubt] == ["1.83", "2.58"]


@pytest.mark.parametrize("mark", [(15, 45, 28, 26), (19, 35, 24, 35)], ids=["slash", "dot"])
def test_a_marked_zero_is_a_zero_and_no_eight(mark):
    shape = ink("0.3", mark)
    assert [bool(doubt) for doubt in lookalikes.doubts([("0.3", shape), ("8.3", shape)])] == [False, True]


def test_an_eight_is_no_zero():
    assert [bool(doubt) for doubt in lookalikes.doubts([("38", ink("38")), ("30", ink("38"))])] == [False, True]


def test_a_seven_is_no_one():
    assert [bool(doubt) for doubt in lookalikes.doubts([("1", ink("1")), ("1", ink("7"))])] == [False, True]


def test_a_point_that_touches_its_one_is_not_passed_over():
    bare, touched = lookalikes.doubts([("14", ink("14")), ("14", ink("14", (23, 47, 32, 47)))])
    assert (bare, "a point" in touched) == (None, True)


def test_blank_ink_is_no_obstacle():
    assert lookalikes.doubts([("10", np.full((9, 9), 255, np.uint8))]) == [None]
