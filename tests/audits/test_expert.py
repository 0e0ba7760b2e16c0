import csv
import json
from pathlib import Path

import openpyxl
import pytest
from runs_to_audit import binary_run, long_run, write_questions

from evalkit.msqa.audits import expert, expert_labels, expert_sheet, figures
from evalkit.results import Results
from evalkit.sheets import read_table

# The scripted judge accepts 80%. By the scripted labels, 60% are right.
JUDGED = ["correct"] * 240 + ["incorrect"] * 60


@pytest.fixture
def run():
    write_questions(300)
    return long_run("secret-model", JUDGED)


def scripted_label(answer):
    return "Mostly correct" if int(answer.split()[-1]) <= 180 else "incorrect"


def fill_csv(change=lambda rows: rows):
    rows = [row.cells | {"label": scripted_label(row["answer"])} for row in read_table(Path("sheet.csv"), ["item"])]
    with Path("sheet.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(change(rows))


def test_a_workbook_goes_out_blind_and_its_labels_correct_the_accuracy(cli, run):
    assert cli("expert-sheet", "secret", "sheet.xlsx").status == 0
    book = openpyxl.load_workbook("sheet.xlsx")
    header, *rows = book.active.iter_rows()
    assert [cell.value for cell in header] == ["item", "question", "reference", "answer", "label", "comment"]
    assert not any(word in str(cell.value) for row in rows for cell in row for word in ("secret", "correct"))
    for row in rows:
        row[4].value = scripted_label(row[3].value)
    book.save("sheet.xlsx")

    summary = json.loads(cli("expert-labels", "secret", "sheet.xlsx", "--json").stdout)
    assert (summary["n"], summary["labelled"], summary["judge_accuracy"]) == (300, 100, 80)
    assert (summary["judge_too_harsh"], summary["agreement"]) == (0, 100 - summary["judge_too_kind"])
    assert summary["ci_low"] < 60 < summary["ci_high"] < summary["judge_low"]
    assert summary["ci_high"] - summary["ci_low"] < summary["expert_high"] - summary["expert_low"]
    table = expert.expert_table(Results(run.summary["dataset"]))
    assert list(table["corrected_accuracy"]) == [summary["corrected_accuracy"]]
    assert len(figures.expert_figure(table).axes[0].lines) == 3


def test_the_draw_is_seeded_and_a_larger_one_extends_it(run):
    def drawn(name, **options):
        expert_sheet(run.folder, name, **options)
        return [row["item"] for row in read_table(Path(name), ["item"])]

    everything = drawn("all.csv", size=1000)
    assert len(set(everything)) == 300
    assert everything[:20] == drawn("few.xlsx", size=20) != drawn("other.csv", size=20, seed=1)


def test_a_sorted_sheet_with_blank_rows_and_other_spellings_is_read(run):
    def as_typed(rows):
        spelled = [row | {"label": "NO" if row["label"] == "incorrect" else " yes"} for row in rows[:20]]
        return sorted(spelled + [row | {"label": ""} for row in rows[20:]], key=lambda row: row["question"])

    expert_sheet(run.folder, "sheet.csv", size=50)
    fill_csv(as_typed)
    found = expert_labels(run.folder, "sheet.csv")
    assert (found.summary["labelled"], found.summary["unlabelled"], found.summary["judge_too_harsh"]) == (20, 30, 0)
    assert "too few labels" in str(found)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: [rows[0], rows[1] | {"label": "maybe"}], "sheet.csv, row 3: the label 'maybe'"),
        (lambda rows: [rows[0] | {"item": "r123"}], "row 2: the item 'r123' is no reply"),
        (lambda rows: [rows[0] | {"label": "correct"}, rows[0] | {"label": "wrong"}], "row 3: the item"),
        (lambda rows: [rows[0] | {"label": ""}], "the column label is empty"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_row(cli, run, change, message):
    expert_sheet(run.folder, "sheet.csv", size=5)
    fill_csv(change)
    outcome = cli("expert-labels", run.name, "sheet.csv")
    assert (outcome.status, message in outcome.stderr) == (2, True)
    assert not Path("results/audits").exists()


def test_a_sheet_is_never_overwritten_and_fits_only_its_own_replies(cli, run):
    expert_sheet(run.folder, "sheet.csv", size=5)
    fill_csv()
    filled = Path("sheet.csv").read_bytes()
    assert cli("expert-sheet", run.name, "sheet.csv").status == 2
    assert Path("sheet.csv").read_bytes() == filled
    assert cli("expert-labels", long_run("other", JUDGED, "Other {}").name, "sheet.csv").status == 2
    assert cli("expert-labels", long_run("rejudged", JUDGED[::-1]).name, "sheet.csv").status == 0


def test_runs_without_a_judge_are_refused(cli):
    binary_run("alpha", write_questions(5), [True] * 5)
    long_run("beta", [""] * 5)
    for name in ("alpha", "beta"):
        assert "no judged long answers" in cli("expert-sheet", name, "sheet.csv").stderr


def test_no_reply_becomes_a_formula_or_breaks_the_workbook():
    write_questions(3)
    run = long_run("alpha", ["correct"], "=1+1 \x07 Å" + "x" * 40_000)
    expert_sheet(run.folder, "sheet.xlsx")
    expert_sheet(run.folder, "sheet.csv")
    cell = openpyxl.load_workbook("sheet.xlsx").active["D2"]
    assert (cell.data_type, cell.value[:7], cell.value[-11:]) == ("s", "=1+1  Å", "(cut short)")
    assert read_table(Path("sheet.csv"), ["answer"])[0]["answer"].startswith("'=1+1")
