"""The one reader of users' tables: CSV, TSV, xlsx, JSON and JSON Lines. Every cell stays text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from evalkit import limits
from evalkit.errors import InputError, listed
from evalkit.files import read_bytes, read_data, read_records

Needs = Sequence[str | tuple[str, ...]]
Lines = Iterable[tuple[int, list[str]]]

_HEADER_WITHIN = 30  # rows
_MOST_COLUMNS = 2000
_END = "\ue000"  # a last line, which only a quote that is never closed can swallow; the csv module lets those pass
_TRUTHS = dict.fromkeys(["yes", "y", "true", "1", "1.0"], True) | dict.fromkeys(["no", "n", "false", "0", "0.0"], False)


@dataclass(frozen=True)
class Row:
    """One row, by lower-case column names. A missing or empty cell is the empty string."""

    place: str  # such as "answers.csv, row 7", to start a message with
    cells: dict[str, Any]

    def __getitem__(self, column: str) -> str:
        value = self.cells.get(column)
        if isinstance(value, list | dict):
            raise InputError(f"{self.place}: {column} must be text, not a JSON {type(value).__name__}")
        return "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)

    def truth(self, column: str) -> bool | None:
        """A cell such as Yes, TRUE or 0 as a boolean, and None for an empty one."""
        text = self[column].strip().lower()
        if text and text not in _TRUTHS:
            raise InputError(f"{self.place}: {column} is {self[column]!r}; write YES or NO, TRUE or FALSE, or 1 or 0")
        return _TRUTHS.get(text)

    def whole_number(self, column: str, digits: int) -> int:
        """A cell such as 2, or 2.0 as pandas saves it, and 0 for an empty one."""
        text = self[column].strip() or "0"
        if not (number := re.fullmatch(rf"([0-9]{{1,{digits}}})(?:\.0)?", text)):
            raise InputError(f"{self.place}: {column} is {self[column]!r}; write a whole number")
        return int(number[1])


def read_table(path: Path, needs: Needs) -> list[Row]:
    """The rows of a table that has each column in `needs`; a tuple there names alternatives."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _below_header(path, _worksheets(path), needs)
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: this format cannot be read. Save it as .xlsx or .csv.")
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return _json_rows(path, needs)
    text = read_data(path)
    if re.match(r'\s*(\[\s*)?\{\s*"', text):
        return _json_rows(path, needs)
    return _below_header(path, (_delimited(path, text, delimiter) for delimiter in ",;\t|"), needs)


def _column(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


def _missing(columns: Iterable[str], needs: Needs) -> list[str]:
    choices = [(need,) if isinstance(need, str) else need for need in needs]
    return [" or ".join(choice) for choice in choices if set(choice).isdisjoint(columns)]


def _json_rows(path: Path, needs: Needs) -> list[Row]:
    rows = []
    for place, record in read_records(path, parse_float=str, parse_int=str, parse_constant=lambda _: None):
        if not isinstance(record, dict):
            raise InputError(f"{path}, {place}: expected an object with named fields")
        cells = {_column(name): value for name, value in record.items()}
        if len(cells) < len(record):
            raise InputError(f"{path}, {place}: two fields have the same name: {listed(record, 12)}")
        if missing := _missing(cells, needs):
            raise InputError(f"{path}, {place}: no field {missing[0]}; it has {listed(cells, 12) or 'none'}")
        rows.append(Row(f"{path}, {place}", cells))
    return rows


def _below_header(path: Path, readings: Iterable[Lines], needs: Needs) -> list[Row]:
    """The rows of the first reading (a worksheet, or a delimiter) in which a header has the needed columns."""
    nearest: list[str] = []
    for reading in readings:
        lines = iter(reading)
        for number, cells in islice(lines, _HEADER_WITHIN):
            header = [_column(cell[:200]) for cell in cells[:_MOST_COLUMNS]]
            if not _missing(header, needs):
                if twice := sorted({name for name in header if name and header.count(name) > 1}):
                    raise InputError(f"{path}, row {number}: the column {twice[0]} appears twice")
                return list(_rows(path, header, lines))
            nearest = min(nearest, header, key=lambda names: (len(_missing(names, needs)), -min(len(names), 2)))
    raise InputError(
        f"{path}: no column {', and no column '.join(_missing(nearest, needs))}; "
        f"the header seems to be: {listed([name[:40] for name in nearest], 12) or 'empty'}"
    )


def _rows(path: Path, header: list[str], lines: Lines) -> Iterator[Row]:
    for count, (number, cells) in enumerate(lines):
        if count * len(header) > limits.TABLE_CELLS:
            raise InputError(f"{path}: more than the limit of {limits.TABLE_CELLS:,} cells")
        if cells and cells[-1].endswith(_END):
            raise InputError(f"{path}, row {number}: a double quote is never closed")
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{path}, row {number}: {len(cells)} cells under {len(header)} columns. "
                "Put text that holds the separator in double quotes."
            )
        if any(cell.strip() for cell in cells):
            yield Row(f"{path}, row {number}", dict(zip(header, cells, strict=False)))


def _delimited(path: Path, text: str, delimiter: str) -> Lines:
    csv.field_size_limit(limits.REPLY_CHARACTERS)
    lines = chain((line[0] for line in re.finditer(r".+\n?|\n", text)), [_END])
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t"), 1):
            if cells != [_END]:
                yield number, cells
    except csv.Error:
        cause = f"a cell is longer than the limit of {limits.REPLY_CHARACTERS:,} characters, or a quote is never closed"
        raise InputError(f"{path}, row {number + 1}: {cause}") from None


def _worksheets(path: Path) -> Iterator[Lines]:
    import openpyxl

    content = io.BytesIO(read_bytes(path))
    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(content).infolist()) > limits.XLSX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {limits.XLSX_UNPACKED_BYTES // 1_000_000} MB")
        for sheet in openpyxl.load_workbook(content, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs write wrong ones
            lines, count = [], 0
            for number, row in enumerate(sheet.iter_rows(), 1):
                if (count := count + len(row) + 1) > limits.TABLE_CELLS:
                    raise ValueError(f"it has more than the limit of {limits.TABLE_CELLS:,} cells")
                lines.append((number, [_as_shown(cell) for cell in row]))
            yield lines
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(f"{path}: not a readable workbook ({error})") from None


def _as_shown(cell: Any) -> str:
    """A cell as the spreadsheet shows it, so that 1.10 and 007 keep their zeros."""
    if isinstance(cell.value, bool):
        return str(cell.value).upper()
    if isinstance(cell.value, int | float) and (shape := re.fullmatch(r"(0+)(?:\.(0+))?", cell.number_format)):
        padded = f"{cell.value:0{len(shape[0])}.{len(shape[2] or '')}f}"
        if float(padded) == cell.value:
            return padded
    return "" if cell.value is None else str(cell.value).replace("_x000D_", "").replace("\r\n", "\n")
