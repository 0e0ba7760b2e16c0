"""The JSON Schema of an exam's files. Write it with: python -m evalkit.chemo.schema > docs/exam.schema.json"""

import json
from typing import Any

from evalkit.chemo.exam import Exam

_TEXT = {"type": ["string", "number", "boolean"]}  # as other readers of YAML see 1.10 and NO


def json_schema() -> dict[str, Any]:
    """The models' schema, widened by the shorthands that a file may use."""
    exam = _widened(Exam.model_json_schema())
    models = exam.pop("$defs") | {"Exam": exam}
    for name, model in models.items():
        if name.endswith("Key"):
            model.pop("required")  # a key takes what it leaves out from its slot, or from the slot's first key
        if "options" in model["properties"]:
            _allow(model["properties"]["options"], {"type": "array", "items": _TEXT})
    _allow(models["ChoiceKey"]["properties"]["correct"], _TEXT)
    _allow(exam["properties"]["problems"]["items"], _TEXT)
    _allow(models["Figure"], _TEXT)
    del models["Tier"]["required"]
    models["Member"] = {name: value for name, value in models["Slot"].items() if name != "required"}
    models["Group"]["properties"]["slots"]["items"] = {"$ref": "#/$defs/Member"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "An evalkit exam, format 1: exam.yaml or one problem's file",
        "if": {"required": ["parts"]},
        "then": {"$ref": "#/$defs/Problem"},
        "else": {"$ref": "#/$defs/Exam"},
        "$defs": models,
    }


def _widened(schema: Any) -> Any:
    """Text may look like another type, and an incomplete key may fit several kinds."""
    if isinstance(schema, list):
        return [_widened(inner) for inner in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {name: inner for name, inner in schema.items() if name != "discriminator"}
    if isinstance(kept.get("title"), str):
        del kept["title"]
    if kept.get("type") == "string":
        kept |= _TEXT
    return {"anyOf" if name == "oneOf" else name: _widened(inner) for name, inner in kept.items()}


def _allow(schema: dict[str, Any], other: dict[str, Any]) -> None:
    described = {"description": schema.pop("description")} if "description" in schema else {}
    either = [dict(schema), other]
    schema.clear()
    schema.update(described, anyOf=either)


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=1))
