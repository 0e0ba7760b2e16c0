"""Science-Arena's copy of IChO 2025: its recorded answers, and its text for our key to be laid over."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from evalkit.chemo.exam import Exam, Figure
from evalkit.errors import InputError, describe, listed
from evalkit.files import read_json

DETAILS = Path("static/data/details/icho2025")
WITHHELD = "[...]"  # stands for a text that an excerpt leaves out
_CUT_OFF = ("length", "max_tokens", "max_output_tokens", "incomplete")


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _null_is_the_default(cls, value: Any, info: ValidationInfo) -> Any:
        field = cls.model_fields[str(info.field_name)]
        return field.get_default() if value is None and not field.is_required() else value


class Image(_Record):
    src: str
    label: str = ""


class Turn(_Record):
    label: str = Field(pattern=r"\S")
    question: str = ""
    question_images: list[Image] = []
    official_answer: str = ""
    candidate_answer: str = ""
    score: float | None = None
    judge_model: str = ""
    generation_finish_reason: str = ""
    generation_error: str = ""

    @property
    def part(self) -> str:
        return self.label.split()[-1]

    @property
    def truncated(self) -> bool:
        return self.generation_finish_reason.lower() in _CUT_OFF


class Release(_Record):
    """One model's file."""

    benchmark: dict[str, Any] = {}
    model: dict[str, Any] = {}
    turns: list[Turn]

    @property
    def model_name(self) -> str | None:
        name = self.model.get("display") or self.model.get("model_id")
        return str(name) if name else None


def read_release(path: Path) -> Release | None:
    """The file's content, or None if it is no file of Science-Arena's."""
    if path.suffix.lower() != ".json":
        return None
    try:
        content = read_json(path)
    except InputError:
        return None  # it may be JSON Lines, and if not, the reader of tables will say what is wrong
    if not isinstance(content, dict) or "turns" not in content:
        return None
    try:
        release = Release.model_validate(content)
    except ValidationError as error:
        raise InputError(f"{path}: {describe(error)}") from None
    if (benchmark := release.benchmark.get("benchmark_id", "icho2025")) != "icho2025":
        raise InputError(f"{path}: holds answers to {benchmark}, not to icho2025")
    return release


def release_files(data: Path) -> list[Path]:
    """The models' files that `fetch icho2025` brought into the data folder."""
    return sorted((data / "icho2025" / DETAILS).glob("*.json"))


def with_fetched_text(key: Exam, data: Path) -> Exam:
    if not (files := release_files(data)):
        raise InputError(f"The text of {key.id} is not in {data}. Bring it with: evalkit fetch icho2025")
    if (release := read_release(files[0])) is None:
        raise InputError(f"{files[0]}: not a file of Science-Arena's. Delete it, and run: evalkit fetch icho2025")
    if missing := [part.id for part in key.parts if part.id not in {turn.part for turn in release.turns}]:
        raise InputError(f"{files[0]}: has no text for part {listed(missing)}")
    return laid_over(key, release, data / "icho2025")


def laid_over(key: Exam, release: Release, folder: Path) -> Exam:
    """The key with the release's questions, figures and reference answers. The figures' paths start from `folder`."""
    exam = key.model_copy(deep=True)
    exam.folder = folder
    turns = {turn.part: turn for turn in release.turns}
    for part in exam.parts:
        if turn := turns.get(part.id):
            part.text = turn.question
            part.figures = [Figure(file=image.src, caption=image.label) for image in turn.question_images]
            if not part.solution and not part.erratum:  # a faulty question's reference answer is faulty too
                part.solution = turn.official_answer.replace(WITHHELD, "")
    return exam
