"""A vision model's reading of a figure. The request holds the image and a fixed prompt, and nothing of the exam."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from evalkit.chemo.guidance.content import SECTIONS, Arrow, Reading, Remark, Sighting, Table, as_list
from evalkit.chemo.guidance.molecules import doubts, invalidity
from evalkit.chemo.images import data_url, flattened
from evalkit.llm import Model
from evalkit.replies import read_json_objects
from evalkit.templates import read_template

T = TypeVar("T", bound=BaseModel)

_PROMPT = Path(__file__).parent / "prompts" / "read_figure.txt"
_REMINDER = "Reply with the JSON object alone."
_ENTRIES: dict[str, type[BaseModel]] = {"schemes": Arrow, "mechanism": Remark, "tables": Table, "notes": Remark}
_MOST_ENTRIES = 100  # per list, against a model that repeats itself until it is cut off


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _array(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}


_TEXT, _NUMBER = {"type": "string"}, {"type": "number"}
_SCHEMA = _object(
    molecules=_array(_object(label=_TEXT, smiles=_TEXT, x=_NUMBER, y=_NUMBER)),
    schemes=_array(_object(reactants=_TEXT, reagents=_TEXT, conditions=_TEXT, products=_TEXT)),
    mechanism=_array(_TEXT),
    tables=_array(_object(title=_TEXT, columns=_array(_TEXT), rows=_array(_array(_TEXT)))),
    notes=_array(_TEXT),
)


async def read(model: Model, path: Path) -> Reading:
    """Raises `CallFailed` if no readable reply comes."""
    image = {"type": "image_url", "image_url": {"url": data_url(path)}}
    messages = [{"role": "user", "content": [image, {"type": "text", "text": read_template(_PROMPT)}]}]
    reading, _ = await model.ask_until(
        messages, lambda reply: read_reply(reply, model.name), reminder=_REMINDER, schema=_SCHEMA, tries=2
    )
    width, height = flattened(path).size
    return reading.model_copy(update={"aspect": round(width / height, 3)})


def read_reply(reply: str, reader: str) -> Reading | None:
    """The reading in a reply, without its malformed entries, or None if it holds none."""
    found = [data for data in read_json_objects(reply) if data.keys() & {"molecules", *SECTIONS}]
    if not found:
        return None
    listed = {name: as_list(found[-1].get(name))[:_MOST_ENTRIES] for name in ("molecules", *SECTIONS)}
    sections: dict[str, Any] = {
        name: [entry.model_copy(update={"source": reader}) for data in listed[name] if (entry := _entry(kind, data))]
        for name, kind in _ENTRIES.items()
    }
    sightings = [sighting for data in listed["molecules"] if (sighting := _sighting(data))]
    if any(listed.values()) and not sightings and not any(sections.values()):
        return None  # unlike empty lists, this does not say that the figure holds nothing
    return Reading(reader=reader, kind="model", molecules=sightings, **sections)


def _sighting(data: Any) -> Sighting | None:
    sighting = _entry(Sighting, data)
    if sighting is None and isinstance(data, dict):  # a place in pixels is no use, but the molecule is
        sighting = _entry(Sighting, {**data, "x": None, "y": None})
    if sighting is None or not sighting.smiles:
        return None
    # The unknowns B, C, F and I would pass as borane, methane and so on.
    dropped = "only its label" if sighting.smiles == sighting.label else invalidity(sighting.smiles)
    return sighting.model_copy(update={"dropped": dropped, "flag": "" if dropped else doubts(sighting.smiles)})


def _entry(kind: type[T], data: Any) -> T | None:
    if isinstance(data, dict):
        data = {name: value for name, value in data.items() if name in kind.model_fields and name != "source"}
    try:
        entry = kind.model_validate(data)
    except ValidationError:
        return None
    says_something = any(
        character.isalnum() for character in str(list(entry.model_dump(exclude_defaults=True).values()))
    )
    return entry if says_something else None
