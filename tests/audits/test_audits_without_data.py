"""With no run at all, every table is empty and every figure says so."""

import pytest

from evalkit.msqa.audits import differences, figures, judges, rules, shifts


@pytest.mark.parametrize(
    ("table", "figure"),
    [
        (shifts.alignment_table, figures.alignment_figure),
        (lambda runs: rules.binary_tables(runs)[0], figures.rules_figure),
        (differences.differences_table, figures.ranking_figure),
        (lambda runs: judges.confusion_table(judges.judge_pairs(runs)), figures.confusion_figure),
        (lambda runs: judges.length_table(judges.judge_pairs(runs)), figures.length_figure),
    ],
)
def test_a_figure_of_nothing_says_so(table, figure):
    assert table([]).empty
    assert "no" in figure(table([])).axes[0].texts[0].get_text().lower().split()


def test_the_other_tables_keep_their_columns():
    tables = [shifts.moves_table([]), rules.long_table([]), rules.dispute_counts(rules.binary_tables([])[1])]
    tables += [judges.agreement_table([]), judges.verbosity_table([])]
    assert all(table.empty and "note" in table for table in tables)
