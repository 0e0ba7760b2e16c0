"""Guidance files: one per figure, in the exam's `guidance` folder."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from evalkit.chemo.guidance.content import SECTIONS, Arrow, Guidance, Molecule, Reading, Remark, Table
from evalkit.chemo.guidance.merge import attributed
from evalkit.chemo.guidance.molecules import parse
from evalkit.errors import InputError, did_you_mean
from evalkit.files import digest, inside, read_bytes, read_text
from evalkit.yamlfile import Loader, line_of, read_yaml, write_yaml

_HEADER = """\
What the solver is told about this figure under --sve. Correct, add or delete entries: none of that is overwritten.
Put SMILES in single quotes. x and y are percentages from the left and from the top.
Set `checked: true` when it is all right. Leave `readings` as it is: it records what each reader saw."""
_FIELDS = {name for model in (Guidance, Molecule, Arrow, Remark, Table, Reading) for name in model.model_fields}


def guidance_path(folder: Path, figure: str) -> Path:
    inside(folder, figure)
    image = Path(figure.replace("\\", "/"))
    if image.is_absolute() or ".." in image.parts:
        image = inside(folder, figure).resolve().relative_to(folder.resolve())
    return inside(folder, f"guidance/{image}.yaml")


def image_digest(folder: Path, figure: str) -> str:
    """Empty if the image is missing."""
    path = inside(folder, figure)
    return digest(read_bytes(path)) if path.is_file() else ""


def is_stale(guidance: Guidance, image: str) -> bool:
    """Whether the guidance was made for another version of the image with this digest."""
    return bool(image and guidance.image) and guidance.image != image


def read_guidance(path: Path) -> Guidance | None:
    if not path.exists():
        return None
    data = read_yaml(path)
    if not isinstance(data, dict):
        raise InputError(f"{path}: expected fields such as `format: 1`. Delete the file to have the figure read again.")
    try:
        guidance = Guidance.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{path}, line {line_of(path, fault['loc'])}: {_cause(fault)}") from None
    for number, molecule in enumerate(guidance.molecules):
        if molecule.smiles and parse(molecule.smiles) is None:
            line = line_of(path, ("molecules", number, "smiles"))
            raise InputError(f"{path}, line {line}: RDKit cannot read the SMILES {molecule.smiles[:100]!r}")
    return attributed(guidance)


def write_guidance(path: Path, guidance: Guidance) -> None:
    head = guidance.model_dump(include={"format", "figure", "image", "checked"})
    molecules = [
        {"label": m.label, "smiles": m.smiles} | m.model_dump(exclude_defaults=True) | {"source": m.source}
        for m in guidance.molecules
    ]
    sections = {name: [entry.model_dump() for entry in getattr(guidance, name)] for name in SECTIONS}
    readings = [{"reader": r.reader, "kind": r.kind} | r.model_dump(exclude_defaults=True) for r in guidance.readings]
    header = "\n".join([_HEADER, *_comments(path)])
    write_yaml(path, {**head, "molecules": molecules, **sections, "readings": readings}, header)


def _comments(path: Path) -> list[str]:
    """The lines on which a person has put a comment, which rewriting the YAML would lose."""
    text = read_text(path) if path.is_file() else ""
    outside = list(text)
    for token in yaml.scan(text, Loader):
        if isinstance(token, yaml.ScalarToken):
            span = slice(token.start_mark.index, token.end_mark.index)
            outside[span] = [character.replace("#", " ") for character in outside[span]]
    lines = zip(text.split("\n"), "".join(outside).split("\n"), strict=True)
    comments = [line.strip().removeprefix("#").strip() for line, masked in lines if "#" in masked]
    return [comment for comment in comments if comment not in _HEADER.splitlines()]


def _cause(fault: Any) -> str:
    field = next((step for step in reversed(fault["loc"]) if isinstance(step, str)), "")
    if fault["type"] == "extra_forbidden":
        return f"unknown field {field!r}.{did_you_mean(field, sorted(_FIELDS - {field}))}"
    if fault["type"] == "less_than_equal" and field == "format":
        return f"format {fault['input']} needs a newer evalkit; this one reads format 1"
    return f"the field {field!r} is missing" if fault["type"] == "missing" else f"{field}: {fault['msg']}"
