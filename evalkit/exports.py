"""Tables as CSV, Markdown and LaTeX, and figures as PNG and PDF, with the same bytes every time."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from evalkit.files import replacing, write_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": "$<$", ">": "$>$"}
_LATEX |= {character: f"\\{character}" for character in "&%$#_{}"} | {"−": "$-$", "×": r"$\times$", "[": "{[}"}


def write_table(table: pd.DataFrame, stem: Path) -> None:
    """Write `stem` with .csv, .md and .tex added. The index is left out."""
    lines = [list(map(str, table.columns)), *([_text(cell) for cell in row] for row in table.astype(object).to_numpy())]
    write_text(Path(f"{stem}.csv"), "".join(",".join(map(_csv, line)) + "\n" for line in lines))

    markdown = [[re.sub(r"([\\|<*`\[])", r"\\\1", " ".join(cell.split())) for cell in line] for line in lines]
    markdown.insert(1, ["---"] * len(table.columns))
    write_text(Path(f"{stem}.md"), "".join(f"| {' | '.join(line)} |\n" for line in markdown))

    head, *body = (
        " & ".join(" ".join(c.split()).translate(str.maketrans(_LATEX)) for c in line) + r" \\" for line in lines
    )
    alignment = "".join("r" if pd.api.types.is_numeric_dtype(kind) else "l" for kind in table.dtypes)
    latex = [
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        head,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
    ]
    write_text(Path(f"{stem}.tex"), "\n".join(latex) + "\n")


def write_figure(figure: "Figure", stem: Path) -> None:
    for suffix, metadata in {"png": {"Software": None}, "pdf": {"CreationDate": None, "Producer": None}}.items():
        with replacing(Path(f"{stem}.{suffix}")) as temporary:
            figure.savefig(temporary, metadata=metadata)
        figure.set_layout_engine("none")  # laying out is the slow part, and once is enough


def inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"[-+][\d.]*(e[-+]?\d+)?", text)
    return f"'{text}" if is_formula else text


def _text(cell: Any) -> str:
    if pd.api.types.is_scalar(cell) and pd.isna(cell):
        return ""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.6g}"
    return str(cell)


def _csv(cell: str) -> str:
    cell = inert(cell)
    return '"' + cell.replace('"', '""') + '"' if re.search(r'[",;\r\n\t]', cell) else cell
