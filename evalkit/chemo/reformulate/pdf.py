"""A PDF as lines of text, with each drawing cut out of its page and put in its place among them."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
from PIL.Image import Image

from evalkit.errors import InputError
from evalkit.files import read_bytes

MOST_PAGES = 500

_PAGE_PIXELS = 2000  # along its longer side
# In points:
_LEAST_HEIGHT = 20  # anything flatter is a rule, a tick box or the bar of a fraction
_GAP = 18  # strokes nearer than this are one drawing
_MARGIN = 12  # keeps the labels around a drawing, which are text
_PAGE_NUMBER = re.compile(r"(?i)\bpage \d+|\d+ ?(?:/|of) ?\d+$|^[-– ]*\d+[-– ]*$")
_EDGE_LINES = 3


def read_pdf(path: Path) -> Iterator[tuple[int, str | Image]]:
    """Each line and drawing, after the number of its page."""
    try:
        with closing(pdfium.PdfDocument(read_bytes(path))) as document:
            if len(document) > MOST_PAGES:
                raise InputError(f"{path}: more than the limit of {MOST_PAGES} pages")
            pages = _without_running_heads([_text_lines(page) for page in document])
            if not any(pages):
                raise InputError(
                    f"{path}: it holds no text. If it is a scan, add a text layer first, as ocrmypdf does."
                )
            for number, (page, lines) in enumerate(zip(document, pages, strict=True), 1):
                yield from ((number, found) for found in _merged(lines, _drawings(page)))
    except pdfium.PdfiumError as error:
        raise InputError(f"{path}: damaged, locked by a password, or not a PDF ({error})") from None


def _merged(lines: list[tuple[float, str]], drawings: list[tuple[float, Image]]) -> list[str | Image]:
    """Text keeps the file's order, which keeps columns apart. A drawing follows the nearest line above it."""
    placed: list[tuple[float, str | Image]] = [(index, text) for index, (_, text) in enumerate(lines)]
    for middle, image in drawings:
        above = [(height, index) for index, (height, _) in enumerate(lines) if height > middle]
        placed.append((min(above)[1] + 0.5 if above else -1, image))
    return [found for _, found in sorted(placed, key=lambda pair: pair[0])]


def _text_lines(page: Any) -> list[tuple[float, str]]:
    """Each line after its height on the page. A superscript gets a caret, or 10^3 would read as 103."""
    lines: list[tuple[float, str]] = []
    size, raised, space = 0.0, False, ""
    for character, height, own_size in _characters(page):
        if character.isspace():
            space = space if character in "\r\n" else " "
            continue
        shift = height - lines[-1][0] if lines else 0
        if not lines or abs(shift) > 0.7 * max(size, own_size):
            lines.append((height, character))
            size, raised = own_size, False
        else:
            was_raised, raised = raised, own_size < 0.9 * size and shift > 0.15 * size
            joint = space + "^" * (raised and not was_raised)
            lines[-1] = (height if own_size > size else lines[-1][0], lines[-1][1] + joint + character)
            size = max(size, own_size)
        space = ""
    return lines


def _characters(page: Any) -> Iterator[tuple[str, float, float]]:
    """Each character, with the height of its baseline and its size."""
    raw, x, y, matrix = pdfium.raw, ctypes.c_double(), ctypes.c_double(), pdfium.raw.FS_MATRIX()
    with closing(page.get_textpage()) as text:
        for index in range(text.count_chars()):
            code = raw.FPDFText_GetUnicode(text, index)
            character = (
                "-" if code in (2, 0xFFFE) else chr(min(code, 0x10FFFF))
            )  # how PDFium marks a line's last hyphen
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            raw.FPDFText_GetMatrix(text, index, matrix)
            shown = character if character.isprintable() or character.isspace() else "\ufffd"
            yield shown, y.value, raw.FPDFText_GetFontSize(text, index) * (abs(matrix.d) or 1)


def _without_running_heads(pages: list[list[tuple[float, str]]]) -> list[list[tuple[float, str]]]:
    """Without what most pages have at one place near their top or foot, be it with the page's own number."""

    def shape(line: tuple[float, str]) -> tuple[int, str]:
        return round(line[0]), _PAGE_NUMBER.sub("#", line[1])

    edges = [{*sorted(lines)[:_EDGE_LINES], *sorted(lines)[-_EDGE_LINES:]} for lines in pages]
    counts = Counter(shape(line) for lines in edges for line in lines)
    return [[line for line in lines if counts[shape(line)] <= max(1, len(pages) / 2)] for lines in pages]


def _drawings(page: Any) -> list[tuple[float, Image]]:
    """From the top down, each band of the page that holds an image or strokes, after the height of its middle."""
    _, floor, _, ceiling = page.get_bbox()
    spans = []
    for shape in page.get_objects(max_depth=1):
        _, bottom, _, top = shape.get_bounds() if hasattr(shape, "get_bounds") else shape.get_pos()
        is_frame = shape.type == pdfium.raw.FPDF_PAGEOBJ_PATH and top - bottom > 0.8 * (ceiling - floor)
        if shape.type != pdfium.raw.FPDF_PAGEOBJ_TEXT and not is_frame:
            spans.append((min(top, ceiling), max(bottom, floor)))
    bands: list[tuple[float, float]] = []
    for top, bottom in sorted(spans, reverse=True):
        if bands and top > bands[-1][1] - _GAP:
            bands[-1] = (bands[-1][0], min(bottom, bands[-1][1]))
        else:
            bands.append((top, bottom))
    if not (bands := [(top, bottom) for top, bottom in bands if top - bottom >= _LEAST_HEIGHT]):
        return []
    scale = _PAGE_PIXELS / max(page.get_size())
    whole = page.render(scale=scale).to_pil().convert("RGB")
    if page.get_rotation():
        return [(bands[0][0], whole)]

    def row(height: float) -> int:
        return int(min(max((ceiling - height) * scale, 0), whole.height))

    return [
        ((top + bottom) / 2, whole.crop((0, row(top + _MARGIN), whole.width, row(bottom - _MARGIN))))
        for top, bottom in bands
    ]
