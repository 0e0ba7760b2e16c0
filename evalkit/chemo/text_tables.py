"""Tables in free text, whether in Markdown, in a LaTeX array or as rows of values."""

import re

from evalkit.chemo.checks.markup import bare

_TABLE = re.compile(r"(?:^[ \t]{0,8}\|.*\|[ \t]{0,8}(?:\n|$)){3,}", re.MULTILINE)
_ARRAY = re.compile(r"\\begin\{(array|tabular)\}\{[^\n]{0,60}?\}((?:(?!\\begin\{).){0,5000}?)\\end\{\1\}", re.DOTALL)
_LONGEST_HEADING = 80
_LONGEST_LINE = 500
_LONG_LIST = 8  # a shorter list of the right length may be a coincidence


def with_cells_named(text: str) -> str:
    """The text with each table in Markdown, and followed by a line `ROW COLUMN: cell` for each of its cells."""
    return _TABLE.sub(_named, _ARRAY.sub(_as_markdown, text))


def last_grid(text: str, size: int) -> list[str]:
    """The cells, row by row, of the last block of `size` cells.

    A row is `| label | a | b |` or `label: a, b`. A large block may also be one list.
    """
    grid: list[str] = []
    rows: list[list[str]] = []
    for line in [*filter(str.strip, text.split("\n")), ""]:
        if line.lstrip().startswith("|"):
            cells = [cell.strip() for cell in line.strip().strip("|").split("|")[1:]]
        else:
            cells = re.split(r"[,;] ", line.partition(":")[2].strip(" *."))
        if len(cells) > 1 and all(set(cell) <= set(":- ") for cell in cells):
            rows = []  # what came before the rule was the header
        elif len(cells) > 1 and (not rows or len(cells) == len(rows[0])):
            rows.append(cells)
        else:
            if len(rows) > 1 and len(rows) * len(rows[0]) == size:
                grid = [cell for row in rows for cell in row]
            rows = [cells] if len(cells) > 1 else []
        if size >= _LONG_LIST and len(line) < _LONGEST_LINE and len(re.findall(r"(?<!\\)[,;]", line)) == size - 1:
            grid = re.split("[,;]", bare(line).rpartition(":")[2])
    return grid


def _as_markdown(array: re.Match[str]) -> str:
    rows = [" ".join(row.split()) for row in array[2].replace("\\hline", "").split("\\\\") if row.strip()]
    if not all("&" in row for row in rows):
        return array[0]
    lines = [f"| {row.replace('&', '|')} |" for row in rows]
    return "\n".join(["", *lines[:1], "|---|---|---|", *lines[1:], ""])


def _named(table: re.Match[str]) -> str:
    header, _, *rows = [
        [cell.strip() for cell in line.strip()[1:-1].split("|")] for line in table[0].split("\n") if line
    ]
    cells = [
        f"{row[0][:_LONGEST_HEADING]} {column[:_LONGEST_HEADING]}: {cell}"
        for row in rows
        for column, cell in zip(header[1:], row[1:], strict=False)
    ]
    return "\n---\n".join([table[0].rstrip("\n"), *cells, ""])
