"""The replies and judgments that MSQA's authors published."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from evalkit.errors import InputError
from evalkit.files import read_records
from evalkit.msqa.answers import Answer
from evalkit.msqa.judge import Judgment, read_label
from evalkit.msqa.questions import Dataset, dataset_of
from evalkit.paths import REFERENCE
from evalkit.sheets import Row, read_table

RESULTS = "baselines/results"
PAPER_JUDGE = "gpt-4o"
ORIGIN = "recomputed from published replies"

_JUDGES = {"4o": PAPER_JUDGE, "4o-mini": "gpt-4o-mini"}
_LLAMA, _PHI, _QWEN = "Meta-Llama-3.1-8B-Instruct", "Phi-4-mini-instruct", "Qwen2.5-7B-Instruct"
_DEEPSEEK, _LLASMOL, _HONEYBEE = "DeepSeek-R1-Distill-Llama-8B", "LlaSMol-Mistral-7B", "honeybee"
_GENERAL = (_LLAMA, _PHI, _QWEN, _HONEYBEE)
_IN_BOTH_FORMS = ("CLAUDE", "GEMINI_flash", "GROK", _DEEPSEEK, _LLASMOL, *_GENERAL)
_JUDGED_BY_4O = ("CLAUDE", "GEMINI2_flash", "GROK", _LLASMOL, f"{_LLASMOL}-RAG", f"{_HONEYBEE}-RAG", *_GENERAL)
_INFERRED = (
    *(model + setting for model in _IN_BOTH_FORMS for setting in ("", "-True-False", "-True-False-Reasoning")),
    *(f"{model}-RAG" for model in (_LLASMOL, _LLAMA, _HONEYBEE)),
    *(f"{model}-RAG-True-False" for model in _GENERAL),
    *("4O", "gemini-pro"),
)
FILES = sorted(
    [f"{RESULTS}/inference/{name}.json" for name in _INFERRED]
    + [f"{RESULTS}/eval/4o/{name}-Eval.json" for name in _JUDGED_BY_4O]
    + [f"{RESULTS}/eval/4o-mini/{name}-Eval.json" for name in _GENERAL]
)


@dataclass(frozen=True)
class Naming:
    """What a file's name and folder say about it. These are only defaults."""

    model: str | None
    task: str
    cot: bool
    rag: bool
    judge: str | None

    @classmethod
    def of(cls, path: Path) -> "Naming":
        stem = re.sub(r"(-RAG|-True-False|-Reasoning|-Eval)+$", "", path.stem)
        marks = path.stem.removeprefix(stem)
        task = "msqa-binary" if "-True-False" in marks else "msqa-long"
        model = known["model"] if (known := models().get(stem.lower())) else None
        return cls(model, task, "-Reasoning" in marks, "-RAG" in marks, _JUDGES.get(path.parent.name))


@dataclass(frozen=True)
class Release:
    """One released file."""

    path: Path
    records: list[tuple[str, dict[str, Any]]]

    @property
    def model(self) -> str:
        recorded = str(self.records[0][1].get("inference_model") or self.path.stem)
        known = models().get(recorded.rpartition("/")[2].lower())
        return Naming.of(self.path).model or (known["model"] if known else recorded)

    def answers(self, task: str) -> list[Answer]:
        field = "true_false_question" if task == "msqa-binary" else "question"
        if not any(field in record["dataset_item"] for _, record in self.records):
            raise InputError(f"{self.path}: its records have no {field}, so they are not answers to {task}")
        return [_answer(place, record, field) for place, record in self.records]

    def own_questions(self) -> Dataset:
        return dataset_of([Row(place, record["dataset_item"]) for place, record in self.records], str(self.path))


def read_release(path: Path) -> Release | None:
    """The file's records, or None if it is some other table."""
    if not _names_a_dataset_item(path):
        return None
    records = [(f"{path}, {place}", record) for place, record in read_records(path)]
    for place, record in records:
        if not (isinstance(record, dict) and isinstance(record.get("dataset_item"), dict)):
            raise InputError(f"{place}: there is no dataset_item")
        if not isinstance(record.get("inference_result"), str | None):
            raise InputError(f"{place}: inference_result is not text")
    return Release(path, records)


def files_to_import(data: Path) -> list[Path]:
    """The fetched files, without those whose replies a judged twin repeats."""
    judged = sorted((data / "msqa" / RESULTS).glob("eval/*/[!.]*.json"))
    twins = {_replies_in(path) for path in judged}
    inferred = sorted((data / "msqa" / RESULTS).glob("inference/[!.]*.json"))
    return judged + [path for path in inferred if _replies_in(path) not in twins]


@cache
def models() -> dict[str, Row]:
    """The released models, by each lower-case name that they go by."""
    rows = read_table(REFERENCE / "msqa_models.csv", ["released_as", "model", "group"])
    return {row[name].lower(): row for row in rows for name in ("released_as", "model")}


def _replies_in(path: Path) -> tuple[Any, ...]:
    naming = Naming.of(path)
    return (naming.model, naming.task, naming.cot, naming.rag) if naming.model else (path.stem.removesuffix("-Eval"),)


def _names_a_dataset_item(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(1_000_000).replace(b"\0", b"")
    except OSError:
        return False  # the reader of tables will name the cause
    return re.search(rb'(?<!\\)"dataset_item"\s*:\s*\{', head) is not None


def _answer(place: str, record: dict[str, Any], field: str) -> Answer:
    reply = record.get("inference_result")
    label = read_label(str(record.get("judgment") or ""))
    contexts = record.get("inference_contexts")
    return Answer(
        place=place,
        question=str(record["dataset_item"].get(field) or ""),
        reply=None if reply is None or reply.startswith("Error: ") else reply,  # how their code records a failed call
        judgment=Judgment(label, str(record.get("judgment_reasoning") or "")) if label else None,
        paragraphs=list(map(str, contexts)) if isinstance(contexts, list) else None,
    )
