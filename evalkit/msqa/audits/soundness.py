"""Is the data set sound? The balance of its labels, its duplicates, and what the wording gives away."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from evalkit.msqa.audits.marks import LEVEL
from evalkit.msqa.questions import Question
from evalkit.msqa.tables import questions_of
from evalkit.results import Results
from evalkit.stats.intervals import percent
from evalkit.stats.paired import paired_difference

ALIKE = 0.9  # the cosine similarity from which two wordings count as near duplicates
FOLDS = 5
FEWEST = 10  # questions of each label, and groups of them, for the classifier

_FORMS = {"question": "long", "true_false_question": "YES/NO"}
_LABEL = "true_false_question_answer"
_WORD = r"\w+|^\W+$"  # a text without words is one token
_ROWS_AT_ONCE = 500


def load_questions(results: Results) -> pd.DataFrame:
    """The questions of the data set that the runs were made on, or none if no copy was kept."""
    dataset = questions_of(results)
    questions = dataset.questions if dataset else ()
    return pd.DataFrame(map(asdict, questions), columns=list(Question.__annotations__))


def balance_table(questions: pd.DataFrame) -> pd.DataFrame:
    """The share of YES labels, over all and by type."""
    labelled = _labelled(questions)
    groups = [("all", labelled), *labelled.groupby(labelled["question_type"].replace("", "unknown"))]
    rows = []
    for name, group in groups if len(labelled) else []:
        yes = int((group[_LABEL] == "YES").sum())
        counts = {"type": name, "n": len(group), "yes": yes, "no": len(group) - yes}
        rows.append(counts | percent(yes, len(group), "percent_yes"))
    return pd.DataFrame(rows, columns=["type", "n", "yes", "no", "percent_yes", "ci_low", "ci_high"])


def duplicates_table(questions: pd.DataFrame) -> pd.DataFrame:
    """Each question that repeats an earlier one, in either form, word for word or nearly."""
    rows = []
    for column, form in _FORMS.items():
        asked = questions[questions[column] != ""].to_dict("records")
        for earlier, later, similarity in _repeats([question[column] for question in asked]):
            first, second = asked[earlier], asked[later]
            same = first[column].lower().split() == second[column].lower().split()
            rows.append(
                {"form": form, "kind": "exact" if same else "near", "similarity": round(similarity, 3)}
                | {"id": second["id"], "repeats_id": first["id"], "question": second[column], "repeats": first[column]}
                | {"labels_differ": first[_LABEL] != second[_LABEL] if form == "YES/NO" else None}
            )
    columns = ["form", "kind", "id", "repeats_id", "similarity", "labels_differ", "question", "repeats"]
    return pd.DataFrame(rows, columns=columns)


def wording_table(questions: pd.DataFrame) -> pd.DataFrame:
    """The cross-validated accuracy of a classifier that sees only the YES/NO wording, against the commoner label."""
    labelled = _labelled(questions)
    columns = ["n", "accuracy", "ci_low", "ci_high", "commoner_label", "gain", "gain_low", "gain_high", "p", "finding"]
    yes, groups = (labelled[_LABEL] == "YES").to_numpy(), _groups(labelled)
    if min(yes.sum(), (~yes).sum(), len(set(groups))) < FEWEST:
        return pd.DataFrame([{"n": len(yes), "finding": "too few questions of each label to tell"}], columns=columns)

    # Whether a word occurs says nothing about the labels, so the words may be counted before the split.
    words = CountVectorizer(token_pattern=_WORD, ngram_range=(1, 2), binary=True)
    features = words.fit_transform(labelled["true_false_question"])
    folds = np.random.default_rng(0).permutation(groups.max() + 1)[groups] % FOLDS
    guesses = np.zeros(len(yes), bool)
    for held_out in (folds == fold for fold in range(FOLDS)):
        if len(set(yes[~held_out])) == 1:
            guesses[held_out] = yes[~held_out][0]
        else:
            classifier = LogisticRegression(solver="liblinear", random_state=0).fit(features[~held_out], yes[~held_out])
            guesses[held_out] = classifier.predict(features[held_out])

    right, usual = guesses == yes, yes == (yes.mean() >= 0.5)
    gain = paired_difference(right.astype(int) - usual, groups.tolist())
    finding = "the wording gives labels away" if gain.mean > 0 and gain.p < LEVEL else "no clear sign of wording cues"
    row = {"n": len(yes), "commoner_label": 100 * usual.mean(), "p": gain.p, "finding": finding}
    row |= {"gain": 100 * gain.mean, "gain_low": 100 * gain.low, "gain_high": 100 * gain.high}
    return pd.DataFrame([row | percent(int(right.sum()), len(yes), "accuracy")], columns=columns)


def cues_table(questions: pd.DataFrame, most: int = 15) -> pd.DataFrame:
    """The words that lean most towards one label. They are picked after looking, so they are leads and no test."""
    labelled = _labelled(questions)
    columns = ["word", "n", "yes", "no", "percent_yes"]
    if labelled[_LABEL].nunique() < 2:
        return pd.DataFrame(columns=columns)
    words = labelled["true_false_question"].str.lower().str.findall(r"\w+").map(lambda found: sorted(set(found)))
    uses = pd.DataFrame({"word": words, "yes": labelled[_LABEL] == "YES"})
    table = uses.explode("word").groupby("word")["yes"].agg(n="size", yes="sum").reset_index().query("n >= 3")
    lean = (table["yes"] - table["n"] * uses["yes"].mean()).abs() / np.sqrt(table["n"])
    table = table.assign(no=table["n"] - table["yes"], percent_yes=100 * table["yes"] / table["n"], lean=lean.round(9))
    return table.sort_values(["lean", "word"], ascending=[False, True]).head(most)[columns].reset_index(drop=True)


def _labelled(questions: pd.DataFrame) -> pd.DataFrame:
    return questions[(questions[_LABEL] != "") & (questions["true_false_question"] != "")]


def _repeats(texts: Sequence[str]) -> list[tuple[int, int, float]]:
    """For each text that is very like an earlier one: the likest one's index, its own, and their similarity."""
    if len(texts) < 2:
        return []
    vectors = TfidfVectorizer(token_pattern=_WORD).fit_transform(texts)
    found = []
    for start in range(0, len(texts), _ROWS_AT_ONCE):
        to_earlier = np.tril((vectors[start : start + _ROWS_AT_ONCE] @ vectors.T).toarray(), start - 1).round(9)
        likest = zip(to_earlier.argmax(axis=1), to_earlier.max(axis=1), strict=True)
        found += [
            (int(index), start + row, float(value)) for row, (index, value) in enumerate(likest) if value >= ALIKE
        ]
    return found


def _groups(questions: pd.DataFrame) -> np.ndarray:
    """A number per question, shared by those from one paper and by duplicates, which must stay in one fold."""
    firsts: dict[str, int] = {}
    links = [(firsts.setdefault(paper, row) if paper else row, row) for row, paper in enumerate(questions["source"])]
    links += [(earlier, later) for earlier, later, _ in _repeats(questions["true_false_question"].tolist())]
    if not links:
        return np.zeros(0, int)
    graph = coo_array((np.ones(len(links)), np.transpose(links)), shape=(len(questions), len(questions)))
    return np.asarray(connected_components(graph, directed=False)[1])
