"""What would an expert say? A blinded sample goes out as a spreadsheet, and its labels correct the accuracy."""

import csv
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from evalkit.commands import Done
from evalkit.errors import InputError
from evalkit.exports import inert
from evalkit.files import digest, replacing
from evalkit.msqa.audits.judges import agreement
from evalkit.msqa.audits.marks import MARKED, find_run, read_marks, repaired_note
from evalkit.msqa.audits.records import closing_lines, read_records, write_record
from evalkit.msqa.judge import ACCEPTED, LABELS, read_label
from evalkit.options import ExpertLabels, ExpertSheet
from evalkit.results import Results, described
from evalkit.runs import Item, Run
from evalkit.sheets import Row, read_table
from evalkit.stats.intervals import percent
from evalkit.stats.ppi import ppi_share

FEWEST = 30  # labels, below which the interval cannot be relied on

_WIDTHS = {"item": 14, "question": 40, "reference": 70, "answer": 90, "label": 16, "comment": 30}
_LONGEST_CELL = 32_000  # characters; a spreadsheet holds 32,767
_GUIDE = (
    "correct: all essentials, no significant error. mostly correct: the main idea is right, with small gaps. "
    "incorrect: a major error, or a core concept is missing."
)
_SYNONYMS = {"wrong": "incorrect", "right": "correct"}


def expert_sheet(run: str | Path, sheet: str | Path, **options: Any) -> Done:
    """Do what `evalkit expert-sheet` does. The sheet shows neither the model nor the judge's verdict."""
    chosen = ExpertSheet.parse({"run": str(run), "sheet": sheet, **options})
    if chosen.sheet.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"{chosen.sheet}: the sheet's name must end in .xlsx or .csv")
    if chosen.sheet.exists():
        raise InputError(f"{chosen.sheet} exists, and may hold labels. Choose another name.")
    found = find_run(chosen.run, chosen.out)
    replies = list(_replies(found))
    random.Random(chosen.seed).shuffle(replies)
    rows = [
        [code, *(_cell(item[name]) for name in ("question", "reference", "reply")), "", ""]
        for code, item in replies[: chosen.size]
    ]
    with replacing(chosen.sheet) as temporary:
        (_write_csv if chosen.sheet.suffix.lower() == ".csv" else _write_workbook)(temporary, [list(_WIDTHS), *rows])
    text = (
        f"{chosen.sheet} holds {len(rows):,} of {len(replies):,} replies, in random order.\n"
        f"Fill in the column label, from the top down. {_GUIDE}\n"
        f"Then read it back: evalkit expert-labels {found.folder} {chosen.sheet} --out {chosen.out}"
    )
    return Done({"run": found.name, "sheet": str(chosen.sheet), "size": len(rows), "seed": chosen.seed}, text)


def expert_labels(run: str | Path, sheet: str | Path, **options: Any) -> Done:
    """Do what `evalkit expert-labels` does. The sheet's labels replace any stored for this run."""
    chosen = ExpertLabels.parse({"run": str(run), "sheet": sheet, **options})
    found = find_run(chosen.run, chosen.out)
    ids = {code: item["id"] for code, item in _replies(found)}
    rows = read_table(chosen.sheet, ["item", "label"])
    labels: dict[str, Item] = {}
    for row in rows:
        if (label := _label(row)) is None:
            continue
        if (code := row["item"].strip().lower()) not in ids:
            raise InputError(f"{row.place}: the item {code!r} is no reply of {found.name}. Is the run right?")
        item = {"item": code, "id": ids[code], "label": label, "comment": row["comment"]}
        if labels.setdefault(code, item)["label"] != label:
            raise InputError(f"{row.place}: the item {code} already has the label {labels[code]['label']!r}")
    if not labels:
        raise InputError(f"{chosen.sheet}: the column label is empty")

    about = {name: found.manifest[name] for name in ("model", "judge", "dataset")}
    path = write_record(chosen.out, "expert", found.name, **about, items=list(labels.values()))
    blank = sum(not row["label"].strip() for row in rows)
    notes = [f"{blank} rows have no label, and are left out. Skipping the hard ones would bias the result."] * bool(
        blank
    )
    summary = {"run": found.name, **_corrected(found, list(labels.values())), "unlabelled": blank, "file": str(path)}
    summary["notes"] = [*notes, *filter(None, [summary.pop("note")])]
    return Done(summary, _text(summary))


def expert_table(results: Results) -> pd.DataFrame:
    """A row per run with an expert's labels."""
    labels = {record["name"]: record["items"] for record in read_records(results, "expert")}
    runs = described(results.runs("msqa-long"))
    rows = [about | _corrected(run, labels[run.name]) for run, about in runs if run.name in labels]
    figures = ["n", "labelled", "agreement", "kappa", "judge_too_kind", "judge_too_harsh"]
    figures += [f"{name}{end}" for name in ("judge", "expert") for end in ("_accuracy", "_low", "_high")]
    figures += ["corrected_accuracy", "ci_low", "ci_high", "weight", "worth_labels"]
    return pd.DataFrame(rows, columns=["model", "setting", "variant", "judge", *figures, "origin", "note", "run"])


def _replies(run: Run) -> Iterator[tuple[str, Item]]:
    """One marked reply per question, so that they are independent, under a code that depends on the texts alone."""
    if run.manifest["task"] != "msqa-long" or run.manifest["summary"]["accuracy"] is None:
        raise InputError(f"{run.name} holds no judged long answers, so there is no judge to check")
    seen = set()
    for item in read_marks(run):
        if item["outcome"] in MARKED and item["id"] not in seen:
            seen.add(item["id"])
            # The prefix keeps a spreadsheet from reading the code as a number.
            yield "r" + digest([item["id"], item["question"], item["reply"]])[:10], item


def _label(row: Row) -> str | None:
    text = row["label"].strip().lower()
    if not text or (label := read_label(_SYNONYMS.get(text, text))):
        return label if text else None
    try:
        return "correct" if row.truth("label") else "incorrect"
    except InputError:
        raise InputError(f"{row.place}: the label {row['label']!r} is none of {', '.join(LABELS)}") from None


def _corrected(run: Run, labels: Sequence[Item]) -> dict[str, Any]:
    verdicts = {code: item["outcome"] == "correct" for code, item in _replies(run)}
    truth = {item["item"]: item["label"] in ACCEPTED for item in labels if item["item"] in verdicts}
    row: dict[str, Any] = {"n": len(verdicts), "labelled": len(truth)}
    notes = [repaired_note(run), f"too few labels to rely on: fewer than {FEWEST}" * (len(truth) < FEWEST)]
    row["note"] = "; ".join(filter(None, notes))
    if not truth:
        return row
    expert, judge = list(truth.values()), [verdicts[code] for code in truth]
    for name, marks in {"judge": list(verdicts.values()), "expert": expert}.items():
        figures = percent(sum(marks), len(marks), "accuracy")
        row |= {f"{name}_{key.removeprefix('ci_')}": value for key, value in figures.items()}
    agreed = agreement(expert, judge)
    corrected = ppi_share(expert, judge, [verdict for code, verdict in verdicts.items() if code not in truth])
    return row | {
        "agreement": agreed["agreement"],
        "kappa": agreed["kappa"],
        "judge_too_kind": sum(verdicts[code] > truth[code] for code in truth),
        "judge_too_harsh": sum(verdicts[code] < truth[code] for code in truth),
        "corrected_accuracy": 100 * corrected.share,
        "ci_low": 100 * corrected.low,
        "ci_high": 100 * corrected.high,
        "weight": corrected.weight,
        "worth_labels": round(corrected.worth),
    }


def _text(summary: dict[str, Any]) -> str:
    kappa = "undefined" if summary["kappa"] is None else f"{summary['kappa']:.2f}"
    lines = [
        "{run}: {labelled:,} of {n:,} replies have an expert's label",
        "the judge agrees on {agreement:.1f}% (kappa "
        + kappa
        + "): {judge_too_kind} too kind, {judge_too_harsh} too harsh",
        "by the judge alone   {judge_accuracy:5.1f}% (95% interval {judge_low:.1f} to {judge_high:.1f})",
        "by the labels alone  {expert_accuracy:5.1f}% (95% interval {expert_low:.1f} to {expert_high:.1f})",
        "corrected (PPI++)    {corrected_accuracy:5.1f}% (95% interval {ci_low:.1f} to {ci_high:.1f})",
    ]
    return "\n  ".join([line.format(**summary) for line in lines] + closing_lines(summary))


def _cell(text: str) -> str:
    """Text that a spreadsheet can hold."""
    text = "".join(character for character in text if character >= " " or character in "\n\t").strip() or "(empty)"
    text = text.replace("\ufffe", "").replace("\uffff", "")
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]} (cut short)"


def _write_csv(path: Path, rows: list[list[str]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(inert, row) for row in rows)


def _write_workbook(path: Path, rows: list[list[str]]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.active
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column, text or None)
            cell.alignment, cell.font = Alignment(wrap_text=True, vertical="top"), Font(bold=number == 1)
            if text:
                cell.data_type = "s"  # never a formula
    for letter, width in zip("ABCDEF", _WIDTHS.values(), strict=True):
        sheet.column_dimensions[letter].width = width
    sheet.freeze_panes = "A2"
    choices = DataValidation(type="list", formula1=f'"{",".join(LABELS)}"', prompt=_GUIDE, showInputMessage=True)
    choices.add(f"E2:E{max(2, len(rows))}")
    sheet.add_data_validation(choices)
    book.save(path)
