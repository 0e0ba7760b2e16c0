"""Exams by name or path, checked before use and known by their content."""

from pathlib import Path

from evalkit.chemo import arena
from evalkit.chemo.exam import Exam
from evalkit.chemo.load import ExamFaults, load_exam
from evalkit.chemo.validation import validate
from evalkit.errors import InputError, did_you_mean
from evalkit.files import digest
from evalkit.paths import REFERENCE, SAMPLE
from evalkit.runs import DatasetId, slug

SHIPPED = {"sample": SAMPLE / "exam", "icho2025": REFERENCE / "icho2025"}

_sound: set[str] = set()  # so that marking many files checks their exam once


def exam_folder(dataset: str) -> Path:
    path = SHIPPED.get(dataset) or Path(dataset).expanduser()
    if not path.exists():
        raise InputError(f"{dataset}: no such exam. Give a folder, sample or icho2025.{did_you_mean(dataset, SHIPPED)}")
    return path


def open_exam(dataset: str, data: Path, *, text: bool = True) -> Exam:
    """A sound exam. With `text`, a key without questions is laid over the fetched copy. Images are not looked at."""
    exam = load_exam(exam_folder(dataset))
    if (content := _content(exam)) not in _sound:
        if faults := validate(exam, figures=False):
            raise ExamFaults(faults)
        _sound.add(content)
    return arena.with_fetched_text(exam, data) if text and exam.text_from else exam


def identify(exam: Exam) -> DatasetId:
    """The identity of an exam as its own files give it, before any text is laid over it."""
    content = _content(exam)
    shipped = (name for name, folder in SHIPPED.items() if _is_shipped(exam, content, folder))
    name = next(shipped, f"{slug(exam.id)}-{content[:8]}")
    return DatasetId(name, exam.title or exam.id, content, len(exam.parts))


def _content(exam: Exam) -> str:
    return digest(exam.model_dump(mode="json", exclude_defaults=True))


def _is_shipped(exam: Exam, content: str, folder: Path) -> bool:
    return exam.folder == folder or (exam.folder not in SHIPPED.values() and _content(load_exam(folder)) == content)
