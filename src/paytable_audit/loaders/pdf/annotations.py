"""Form fields and markup. Each is painted over its page, so that it covers and strikes as other paint does."""

from typing import Any

from pdfminer.pdftypes import PDFStream, dict_value, list_value, resolve1
from pdfminer.psparser import LIT, literal_name
from pdfminer.utils import decode_text, mult_matrix

from paytable_audit.loaders import boxes
from paytable_audit.loaders.pdf.marks import Glyph
from paytable_audit.loaders.pdf.painting import INVISIBLE, Painter, Recorder, box_of, matrix_of
from paytable_audit.loaders.pdf.surface import Matrix, moved
from paytable_audit.model import limits
from paytable_audit.model.place import Box

_NOT_SHOWN = 2 | 32  # the flags Hidden and NoView
_TYPE_SIZE = 10  # points, for a value that the file does not draw


def paint(annotations: Any, recorder: Recorder, page: Matrix, form: dict[str, Any]) -> None:
    """`form` is the document's AcroForm, which may say that its fields' stored looks are out of date."""
    for annotation in map(dict_value, list_value(annotations or [])):
        kind = literal_name(resolve1(annotation.get("Subtype")))
        if kind in ("Link", "Popup") or "Rect" not in annotation:
            continue
        is_hidden = bool(resolve1(annotation.get("F", 0)) & _NOT_SHOWN) or recorder.is_off(annotation.get("OC"))
        recorder.hiding = [is_hidden]
        if kind in ("Widget", "FreeText"):
            is_stale = kind == "Widget" and bool(resolve1(form.get("NeedAppearances")))
            _paint_text(annotation, recorder, page, is_stale)
        elif not is_hidden:
            _paint_markup(annotation, kind, recorder, page)


def _paint_text(annotation: dict[str, Any], recorder: Recorder, page: Matrix, is_stale: bool) -> None:
    glyphs = recorder.marks.glyphs
    before = len(glyphs)
    _paint_look(annotation, recorder, page)
    value = _value(annotation)
    drawn = "".join(glyph.text for glyph in glyphs[before:])
    if value and (not drawn.strip() or (is_stale and drawn.split() != value.split())):
        del glyphs[before:]
        _typeset(value, moved(box_of(annotation["Rect"]), page), recorder)


def _paint_markup(annotation: dict[str, Any], kind: str, recorder: Recorder, page: Matrix) -> None:
    box = moved(box_of(annotation["Rect"]), page)
    if kind == "StrikeOut":
        for left, bottom, right, top in _stretches(annotation):
            middle = (bottom + top) / 2
            recorder.paint(moved((left, middle - 0.5, right, middle + 0.5), page), None, is_solid=False)
    elif kind not in ("Highlight", "Underline", "Squiggly"):
        blank, opacity = recorder.state, float(resolve1(annotation.get("CA", 1)))
        recorder.state = blank._replace(alpha=opacity)
        if not _paint_look(annotation, recorder, page) and kind == "Square" and resolve1(annotation.get("IC")):
            recorder.paint(box, None, is_solid=True)  # filled with its interior colour
        recorder.state = blank
    if comment := _text(annotation.get("Contents")):
        recorder.marks.notes.append((" ".join(comment.split()), box))


def _stretches(annotation: dict[str, Any]) -> list[Box]:
    """The stretches of text that a piece of markup applies to."""
    numbers = [float(resolve1(number)) for number in list_value(annotation.get("QuadPoints", []))]
    points = list(zip(numbers[::2], numbers[1::2], strict=False))
    return [boxes.around(points[at : at + 4]) for at in range(0, len(points), 4)] or [box_of(annotation["Rect"])]


def _paint_look(annotation: dict[str, Any], recorder: Recorder, page: Matrix) -> bool:
    """Paint the stored appearance, fitted to the annotation's rectangle. False if there is none."""
    look = resolve1(dict_value(annotation.get("AP", {})).get("N"))
    if not isinstance(look, PDFStream) or "BBox" not in look:
        return False  # a tick box has several, and no text
    own, target = moved(box_of(look["BBox"]), matrix_of(look)), box_of(annotation["Rect"])
    if not boxes.area(own):
        return False
    across, up = (target[2] - target[0]) / (own[2] - own[0]), (target[3] - target[1]) / (own[3] - own[1])
    look.attrs["Subtype"] = LIT("Form")
    painter = Painter(recorder.rsrcmgr, recorder)
    painter.init_resources({"XObject": {"look": look}})
    painter.init_state(mult_matrix((across, 0, 0, up, target[0] - own[0] * across, target[1] - own[1] * up), page))
    painter.do_Do(LIT("look"))
    return True


def _value(annotation: dict[str, Any]) -> str:
    """A field's value, which it may share with its parent, or a text box's words."""
    if literal_name(resolve1(annotation["Subtype"])) == "FreeText":
        return _text(annotation.get("Contents"))
    return _text(annotation.get("V", dict_value(annotation.get("Parent", {})).get("V")))


def _text(value: Any) -> str:
    value = resolve1(value)
    return decode_text(value).strip()[: limits.PAGE_CHARACTERS] if isinstance(value, bytes) else ""


def _typeset(text: str, box: Box, recorder: Recorder) -> None:
    """Set a value in its box, as a viewer does."""
    lines = text.splitlines()
    left, top, right, bottom = box
    size = max(min(_TYPE_SIZE, (bottom - top) / len(lines)), 1)
    width = min(size / 2, (right - left) / max(map(len, lines)))
    first = (top + bottom - (len(lines) - 1) * size) / 2 + 0.35 * size
    unseen = INVISIBLE if any(recorder.hiding) or not boxes.area(boxes.common(box, recorder.frame)) else None
    for number, line in enumerate(lines):
        for at, character in enumerate(line):
            origin = left + at * width, first + number * size
            glyph = Glyph(character, origin, 0, width, size, recorder.marks.count, unseen=unseen, is_placed=False)
            recorder.marks.glyphs.append(glyph)
