import pandas as pd
import pytest
from generated_release import make_questions

from evalkit.msqa.audits import soundness

WORDING, LABEL = "true_false_question", "true_false_question_answer"


def scripted(count):
    return pd.DataFrame(make_questions(count)).assign(id=[str(number + 1) for number in range(count)])


def test_a_word_that_gives_the_label_away_is_found():
    questions = scripted(200)
    cued = (questions[LABEL] == "NO") & (questions.index % 3 > 0)
    questions.loc[cued, WORDING] = questions.loc[cued, WORDING].str.replace(" raise", " solely raise")
    (row,) = soundness.wording_table(questions).to_dict("records")
    assert row["finding"] == "the wording gives labels away"
    assert 75 < row["accuracy"] < 90
    assert soundness.cues_table(questions).loc[0].tolist() == ["solely", cued.sum(), 0, cued.sum(), 0]


def test_duplicates_do_not_pass_for_wording_cues():
    questions = pd.concat([scripted(100).assign(source="")] * 3, ignore_index=True)
    assert soundness.wording_table(questions).loc[0, "finding"] == "no clear sign of wording cues"


def test_duplicates_are_listed_with_any_conflict_of_labels():
    questions = scripted(600)
    questions.loc[550, [WORDING, LABEL]] = questions.loc[3, WORDING].upper(), "NO"
    questions.loc[3, LABEL] = "YES"
    questions.loc[9, "question"] = questions.loc[5, "question"].replace("How does", "How")
    rows = soundness.duplicates_table(questions)[["form", "kind", "id", "repeats_id", "labels_differ"]]
    assert rows.to_numpy().tolist() == [["long", "near", "10", "6", None], ["YES/NO", "exact", "551", "4", True]]


@pytest.mark.parametrize(
    "questions",
    [scripted(1), scripted(8), scripted(40).assign(**{LABEL: "YES"}), scripted(40).assign(**{WORDING: "", LABEL: ""})],
    ids=["one", "eight", "one label", "long form only"],
)
def test_too_little_data_is_said_to_be(questions):
    assert soundness.wording_table(questions).loc[0, "finding"].startswith("too few")
    assert soundness.duplicates_table(questions).empty
    assert len(soundness.cues_table(questions)) <= 2
    assert soundness.balance_table(questions)["n"].head(1).sum() == (questions[LABEL] != "").sum()
