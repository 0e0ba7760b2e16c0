"""A data set of questions, from any table that users have, known by its content."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from evalkit.errors import InputError
from evalkit.files import digest, write_json
from evalkit.paths import SAMPLE
from evalkit.runs import DatasetId
from evalkit.sheets import Row, read_table

MSQA_SIZE = 1757
QUESTIONS_FILE = "msqa/data/MSQA_Dataset.json"  # below the downloads folder


@dataclass(frozen=True)
class Question:
    """The fields have the names of the authors' file. Either form may be empty."""

    id: str
    question: str
    answer: str
    true_false_question: str
    true_false_question_answer: str  # "YES" or "NO"
    question_type: str
    source: str

    def wording(self, task: str) -> str:
        return self.true_false_question if task == "msqa-binary" else self.question

    def reference(self, task: str) -> str:
        return self.true_false_question_answer if task == "msqa-binary" else self.answer


@dataclass(frozen=True)
class Dataset:
    id: DatasetId
    questions: tuple[Question, ...]

    def require(self, task: str) -> None:
        fields = "true_false_question or its answer" if task == "msqa-binary" else "question or answer"
        for question in self.questions:
            if not (question.wording(task) and question.reference(task)):
                raise InputError(f"{self.id.title}: question {question.id} has no {fields}, which {task} needs")

    def keep(self, out: Path) -> None:
        """Leave a copy beside its tables, so that they rebuild when the original has moved."""
        if self.id.name != "sample" and not (path := kept_path(out, self.id.hash)).exists():
            write_json(path, [vars(question) for question in self.questions])


def kept_path(out: Path, dataset_hash: str) -> Path:
    return out / "datasets" / f"{dataset_hash[:16]}.json"


def load_dataset(name: str, data: Path = Path("data/downloads")) -> Dataset:
    """The sample, the fetched MSQA, or the table at a path."""
    path = {"sample": SAMPLE / "questions.json", "msqa": data / QUESTIONS_FILE}.get(name, Path(name).expanduser())
    if name == "msqa" and not path.exists():
        raise InputError(f"{path} is missing. Bring it with `evalkit fetch msqa`.")
    return dataset_of(read_table(path, [("question", "true_false_question")]), str(path))


def dataset_of(rows: Sequence[Row], place: str) -> Dataset:
    if not rows:
        raise InputError(f"{place}: there are no questions")
    questions = _questions(rows)
    content = _hash(questions)
    # The authors' questions name their paper by its DOI, with @ for the slash.
    from_msqa = all("@" in question.source and question.question_type for question in questions)
    if content == _sample_hash():
        name, title = "sample", "the sample (model-written)"
    elif from_msqa and len(questions) == MSQA_SIZE:
        name, title = "msqa", "MSQA"
    elif from_msqa and len(questions) < MSQA_SIZE:
        name, title = f"msqa-excerpt-{content[:8]}", f"an excerpt of MSQA ({len(questions):,} questions)"
    else:
        name, title = f"questions-{content[:8]}", f"a set of {len(questions):,} questions"
    return Dataset(DatasetId(name, title, content, len(questions)), questions)


def _questions(rows: Sequence[Row]) -> tuple[Question, ...]:
    by_id: dict[str, Question] = {}
    for number, row in enumerate(rows, 1):
        text = {name: row[name].replace("\r\n", "\n").strip() for name in Question.__annotations__}
        label = {True: "YES", False: "NO", None: ""}[row.truth("true_false_question_answer")]
        question = Question(**text | {"id": text["id"] or str(number), "true_false_question_answer": label})
        if not (question.question or question.true_false_question):
            raise InputError(f"{row.place}: the question is empty")
        if by_id.setdefault(question.id, question) is not question:
            raise InputError(f"{row.place}: the id {question.id!r} is used twice")
    return tuple(by_id.values())


def _hash(questions: Sequence[Question]) -> str:
    return digest([vars(question) for question in questions])


@cache
def _sample_hash() -> str:
    return _hash(_questions(read_table(SAMPLE / "questions.json", [])))
