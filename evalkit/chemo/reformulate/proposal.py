"""What the model proposes for one part. It quotes the source; code turns the quotations into keys."""

import re
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from evalkit.chemo.exam import Kind, Name, Points

_MARKUP = r"[\s*_`]*+"


class Lenient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _empty_means_absent(cls, data: Any) -> Any:
        return (
            {name: value for name, value in data.items() if value not in (None, "")} if isinstance(data, dict) else data
        )

    @classmethod
    def flat_schema(cls) -> dict[str, Any]:
        """Without references and annotations, which some servers refuse."""
        schema = cls.model_json_schema()

        def flat(node: dict[str, Any]) -> dict[str, Any]:
            node = schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node.get("anyOf", [node])[0]
            kept = {name: node[name] for name in ("type", "enum", "required") if name in node}
            if "properties" in node:
                kept["properties"] = {name: flat(inner) for name, inner in node["properties"].items()}
            if isinstance(kept["type"], list):
                kept["type"] = kept["type"][0]
            return kept | ({"items": flat(node["items"])} if "items" in node else {})

        return flat(schema)


class Rewrite(Lenient):
    old: str
    new: str


class Option(Lenient):
    label: str
    text: str = ""


class Requirement(Lenient):
    id: Name
    ask: str
    kind: Kind
    unit: str = ""
    options: list[Option] = []
    order: Literal["none", "increasing", "decreasing", "sequence"] = "none"
    stereo: Literal["absolute", "relative", "ignore"] = "absolute"
    tautomers: bool = False
    answers: list[str] = Field([], max_length=50)
    seen: str = ""
    points: Points | None = None


class Proposal(Lenient):
    rewrites: list[Rewrite] = []
    slots: list[Requirement] = Field(max_length=100)
    needs_figure: bool = False
    relies_on: list[str] = []
    next_starts: str = ""


def find(quotation: str, text: str, before: str = "", after: str = "") -> list[re.Match[str]]:
    """Where a text has the quotation, whatever the spacing and the emphasis of either."""
    characters = re.sub(r"[\s*_`]", "", quotation) if len(quotation) <= len(text) + 100 else ""
    return list(re.finditer(before + _MARKUP.join(map(re.escape, characters)) + after, text)) if characters else []
