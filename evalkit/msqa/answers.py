"""Answers made elsewhere: reading a user's table, and matching each row to its question."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from evalkit import limits
from evalkit.errors import InputError, listed
from evalkit.msqa.judge import LABELS, Judgment, read_label
from evalkit.msqa.questions import Dataset, Question
from evalkit.sheets import Row

_TYPOGRAPHY = str.maketrans("‘’“”–—−", "''\"\"---")


@dataclass(frozen=True)
class Answer:
    place: str
    question: str  # either wording; where it is empty, `id` decides
    reply: str | None  # None where the call had failed
    id: str = ""
    repeat: int = 0
    judgment: Judgment | None = None
    paragraphs: list[str] | None = None

    def __post_init__(self) -> None:
        if len(self.reply or "") > limits.REPLY_CHARACTERS:
            raise InputError(f"{self.place}: the reply is over the limit of {limits.REPLY_CHARACTERS:,} characters")


@dataclass
class Matching:
    pairs: list[tuple[Question, Answer]] = field(default_factory=list)
    unmatched: list[Answer] = field(default_factory=list)
    duplicates: list[Answer] = field(default_factory=list)
    missing: list[Question] = field(default_factory=list)

    def counts(self) -> dict[str, int]:
        return {name: len(getattr(self, name)) for name in ("unmatched", "duplicates", "missing")}

    def notes(self) -> list[str]:
        findings = {
            "rows match no question (unmatched), and are left out": [_short(a.place) for a in self.unmatched],
            "rows are duplicates, and only the first answer counts": [_short(a.place) for a in self.duplicates],
            "questions are missing from the answers": [f"id {question.id}" for question in self.missing],
        }
        return [f"{len(places):,} {finding}: {listed(places)}" for finding, places in findings.items() if places]


def answer_of(row: Row) -> Answer:
    label = read_label(row["judgment"])
    if row["judgment"].strip() and not label:
        raise InputError(f"{row.place}: the judgment {row['judgment']!r} is none of {', '.join(LABELS)}")
    return Answer(
        place=row.place,
        question=row["question"] or row["true_false_question"],
        reply=None if row.cells.get("response", "") is None else row["response"],
        id=row["id"].strip(),
        repeat=row.whole_number("repeat", digits=9),
        judgment=Judgment(label, row["judgment_reasoning"]) if label else None,
    )


def match(answers: Sequence[Answer], dataset: Dataset) -> Matching:
    """Pair answers with questions, in the data set's order, and account for every row and question left over."""
    by_id = {question.id: question for question in dataset.questions}
    by_wording = defaultdict(list)
    for question in dataset.questions:
        for wording in {_plain(question.question), _plain(question.true_false_question)}:
            by_wording[wording].append(question)

    matching = Matching()
    taken: dict[str, dict[int, Answer]] = {question.id: {} for question in dataset.questions}
    for answer in answers:
        if answer.question.strip():
            candidates = by_wording.get(_plain(answer.question), [])
        elif answer.id == "0" and "0" not in by_id and "1" in by_id:
            raise InputError(f"{answer.place}: the id is 0, but questions count from 1, so every id may be off by one")
        else:
            found = by_id.get(answer.id) or by_id.get(answer.id.removesuffix(".0"))  # as pandas saves whole numbers
            candidates = [found] if found else []
        # A wording that the data set holds twice takes two answers.
        if free := [question for question in candidates if answer.repeat not in taken[question.id]]:
            taken[free[0].id][answer.repeat] = answer
        else:
            (matching.duplicates if candidates else matching.unmatched).append(answer)
    for question in dataset.questions:
        matching.pairs += [(question, answer) for _, answer in sorted(taken[question.id].items())]
        matching.missing += [] if taken[question.id] else [question]
    return matching


def _plain(wording: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", wording).translate(_TYPOGRAPHY).split())


def _short(place: str) -> str:
    return place.rpartition(", ")[2]
