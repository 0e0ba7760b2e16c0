"""From an exam's folder to an `Exam`, or to faults that name the file, the part and the cause."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from evalkit.chemo import checks
from evalkit.chemo.exam import Exam, Figure, Group, Line, Listed, Part, Problem, Slot, Tally, Tier
from evalkit.errors import InputError, did_you_mean
from evalkit.files import inside
from evalkit.yamlfile import line_of, read_yaml

EXAM_FILE = "exam.yaml"

Model = TypeVar("Model", bound=BaseModel)

# What the last step before a field says about the model that the field belongs to.
_MODEL_AFTER: dict[str, type[BaseModel]] = {
    "problems": Problem,
    "parts": Part,
    "figures": Figure,
    "Slot": Slot,
    "slots": Slot,
    "Group": Group,
    "tiers": Tier,
    "listed": Listed,
    "tally": Tally,
    "method": Line,
    "rubric": Line,
    "number": checks.NumberKey,
    "structure": checks.StructureKey,
    "choice": checks.ChoiceKey,
    "formula": checks.FormulaKey,
    "equation": checks.EquationKey,
}


class ExamFaults(InputError):
    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = list(faults)


def load_exam(path: Path | str) -> Exam:
    """Read an exam from its folder or its exam.yaml. This checks the form only; `validate` checks the content."""
    path = Path(path)
    file = path / EXAM_FILE if path.is_dir() else path
    if not file.is_file():
        raise ExamFaults([f"{file}: not found. An exam is a folder that holds {EXAM_FILE}."])
    data = _read(file)
    faults: list[str] = []
    listed = data.get("problems")
    problem_files = []
    if isinstance(listed, list):
        names = [os.path.normpath(entry) for entry in listed if isinstance(entry, str)]
        if len(set(names)) < len(names):
            raise ExamFaults([f"{file}: a problem's file is listed twice"])
        problems = []
        for entry in listed:
            try:
                problem_file = inside(file.parent, entry) if isinstance(entry, str) else file
                problems.append(_parse(Problem, _read(problem_file), problem_file) if isinstance(entry, str) else entry)
            except InputError as error:
                faults += error.faults if isinstance(error, ExamFaults) else [f"{file}: {error}"]
                problems.append(Problem(id="unread", parts=[Part(id="unread")]))  # lets the rest be checked too
            else:
                problem_files.append(problem_file)
        data["problems"] = problems
    try:
        exam = _parse(Exam, data, file)
    except ExamFaults as error:
        raise ExamFaults(error.faults + faults) from None
    if faults:
        raise ExamFaults(faults)
    exam.folder = file.parent
    for problem, problem_file in zip(exam.problems, problem_files, strict=True):
        problem.file = problem_file
    return exam


def _read(file: Path) -> dict[str, Any]:
    try:
        data = read_yaml(file)
    except InputError as error:
        raise ExamFaults([str(error)]) from None
    if not isinstance(data, dict):
        raise ExamFaults([f"{file}: expected fields such as `id: ...`, one on each line"])
    return data


def _parse(model: type[Model], data: dict[str, Any], file: Path) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = [
            f"{file}, line {line_of(file, fault['loc'])}{_place(data, fault['loc'])}: {_cause(model, fault)}"
            for fault in error.errors()[:100]
        ]
        raise ExamFaults(faults) from None


def _place(data: Any, location: Sequence[str | int]) -> str:
    place, holder = "", ""
    for step in location:
        if isinstance(data, dict) and step in data:
            data, holder = data[step], str(step)
        elif isinstance(data, list) and isinstance(step, int):
            data = data[step]
            if holder in ("problems", "parts", "slots") and isinstance(data, dict) and data.get("id"):
                place += f", {holder.removesuffix('s')} {data['id']}"
    return place


def _cause(model: type[BaseModel], fault: Mapping[str, Any]) -> str:
    *steps, field = [step for step in fault["loc"] if isinstance(step, str)] or [""]
    match fault["type"]:
        case "extra_forbidden":
            known = (_MODEL_AFTER.get(steps[-1], model) if steps else model).model_fields
            return f"unknown field {field!r}.{did_you_mean(field, known)}"
        case "missing":
            return f"the field {field!r} is missing"
        case "union_tag_not_found":
            return "the key needs a `kind`, of its own or from its slot"
        case "union_tag_invalid":
            return f"a key's kind is one of {fault['ctx']['expected_tags']}, not {fault['ctx']['tag']!r}"
        case "string_pattern_mismatch":
            return f"{field}: {fault['input']!r} may not hold `:` or `/`"
        case "less_than_equal" if field == "format":
            return f"format {fault['input']} needs a newer evalkit; this one reads format 1"
        case "model_type" | "model_attributes_type" | "dict_type":
            return f"{field}: expected `name: value` fields"
    given = f" (found {fault['input'][:60]!r})" if isinstance(fault["input"], str) else ""
    return f"{field}: {fault['msg'].removeprefix('Value error, ')}{given}"
