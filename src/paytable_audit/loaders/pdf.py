"""PDF. pypdfium2 skims every page's text, and pdfplumber measures only the pages that may hold a table."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from paytable_audit.loaders.glyphs import UNMAPPED, UNMAPPED_REMEDY, page_lines
from paytable_audit.loaders.options import Options
from paytable_audit.loaders.pages import Pages
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Document
from paytable_audit.model.place import Location, Remark, UnreadableError

if TYPE_CHECKING:
    from pdfplumber.pdf import PDF
    from PIL.Image import Image

_FIGURE = re.compile(r"[xX×]?[0-9][0-9.,'’]*[kKM]?[xX×%]?[,;]?")
_SCAN_DPI = 200

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)


@contextmanager
def opened(content: bytes, file: str) -> Iterator[pdfium.PdfDocument]:
    try:
        pdf = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        cause = (
            "the PDF needs a password; open it and print it to a new PDF without one"
            if "password" in str(error).lower()
            else "the PDF is damaged or cut short; download it again"
        )
        raise UnreadableError(cause, Location(file)) from None
    with closing(pdf):
        yield pdf


def load(content: bytes, file: str, options: Options) -> Document:
    with opened(content, file) as pdf, ExitStack() as stack:
        numbers = options.pages or range(1, len(pdf) + 1)
        if len(numbers) > limits.PAGES:
            raise UnreadableError(f"at most {limits.PAGES:,} pages are read; choose some with `pages`", Location(file))
        if numbers and max(numbers) > len(pdf):
            raise UnreadableError(
                f"there is no page {max(numbers)} in {len(pdf)} pages; correct `pages`", Location(file)
            )
        reader = _Reader(content, options, stack)
        for number in numbers:
            where = Location(file, page=number)
            try:
                with closing(pdf[number - 1]) as page:
                    reader.read(page, where)
            except UnreadableError as error:
                reader.document.problems.append(error.problem)
            except pdfium.PdfiumError:
                reader.document.problems.append(Remark("this page is damaged; download the PDF again", where))
        reader.document.parts += reader.pages.rows()
        return reader.document


class _Reader:
    def __init__(self, content: bytes, options: Options, stack: ExitStack) -> None:
        self.content, self.options, self.stack = content, options, stack
        self.document, self.pages = Document(), Pages()
        self._measured: PDF | None = None
        self._after_table = False

    def read(self, page: pdfium.PdfPage, where: Location) -> None:
        with closing(page.get_textpage()) as textpage:
            if textpage.count_chars() > limits.PAGE_CHARACTERS:
                raise UnreadableError(f"a page may hold at most {limits.PAGE_CHARACTERS:,} characters", where)
            text = textpage.get_text_range()
        visible = len("".join(text.split()))
        if 3 * len(UNMAPPED.findall(text)) > visible > 0:
            raise UnreadableError(UNMAPPED_REMEDY, where)
        figures = _tabular_figures(text)
        is_wanted = figures >= 24 or (figures > 0 and (self._after_table or self.options.worth_reading(text)))
        self._after_table = is_wanted
        pictured = _pictured_share(page)
        if pictured > 0.8 and _is_hidden_text(page):  # a scanner's own reading, which nobody has checked
            self._scan(page, where)
        elif is_wanted and (pictured < 0.1 or figures >= 6):
            self._measure(where)
        elif (pictured >= 0.1 and (visible < 200 or self.options.worth_reading(text))) or (
            not visible and _is_drawn(page)
        ):
            self._scan(page, where)
        else:
            if pictured >= 0.1:
                self.document.notices.append(Remark("passed over a picture on a page that names no game", where))
            lines = (UNMAPPED.sub("", line).strip() for line in text.splitlines())
            self.pages.add_text([[Cell(line, where)] for line in lines if line and not _tabular_figures(line)])

    def _measure(self, where: Location) -> None:
        import pdfplumber

        assert where.page is not None
        try:
            if self._measured is None:
                self._measured = self.stack.enter_context(pdfplumber.open(io.BytesIO(self.content)))
            page = self._measured.pages[where.page - 1]
            is_parsed = bool(page.chars)
        except Exception:  # pdfminer raises whatever the damage happens to break
            is_parsed = False
        if not is_parsed:
            raise UnreadableError("this page's text cannot be measured; print the PDF to a new one", where)
        with closing(page):
            for lines in page_lines(page, where):
                self.pages.add(lines)

    def _scan(self, page: pdfium.PdfPage, where: Location) -> None:
        from paytable_audit.loaders import ocr

        ocr.require_engine(where, "this page is a picture that may hold a table")
        self.options.progress(f"reading {where} by OCR")
        scale = min(_SCAN_DPI / 72, 4000 / max(page.get_size()))
        self.pages.add(ocr.read_lines(render(page, scale), where, scale, self.options.progress))
        self._after_table = True


def render(page: pdfium.PdfPage, scale: float) -> "Image":
    image: Image = page.render(scale=scale).to_pil().convert("RGB")
    return image


def _tabular_figures(text: str) -> int:
    """How many figures stand in lines that are mostly figures, or that end in a multiplier."""
    total = 0
    for line in text.splitlines():
        words = line.split()
        figures = [word for word in words if _FIGURE.fullmatch(word)]
        is_marked = any(figure[0] in "xX×" or figure.rstrip(",;")[-1] in "xX×" for figure in figures)
        is_page_number = all(figure.isdecimal() for figure in figures) and len(words) < 5
        if figures and (2 * len(figures) >= len(words) or is_marked or len(figures) > 4) and not is_page_number:
            total += len(figures)
    return total


def _pictured_share(page: pdfium.PdfPage) -> float:
    width, height = page.get_size()
    boxes = (image.get_bounds() for image in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    return float(sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) / max(width * height, 1))


def _is_hidden_text(page: pdfium.PdfPage) -> bool:
    texts = page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_TEXT])
    return all(
        pdfium.raw.FPDFTextObj_GetTextRenderMode(t.raw) == pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE for t in texts
    )


def _is_drawn(page: pdfium.PdfPage) -> bool:
    """Whether a page without text has enough on it to be a table in outlines, or a small picture of one."""
    kinds = [shape.type for shape in page.get_objects()]
    return len(kinds) > 20 or pdfium.raw.FPDF_PAGEOBJ_IMAGE in kinds
