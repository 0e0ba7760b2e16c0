"""A grid file, checked as a whole and expanded into its points."""

import math
import os
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from evalkit import limits
from evalkit.errors import InputError, did_you_mean, listed
from evalkit.files import digest
from evalkit.llm.providers import resolve
from evalkit.paths import GRIDS, NOTEBOOKS
from evalkit.runs import slug
from evalkit.sweep.notebook import Notebook
from evalkit.sweep.values import Unquoted, convert, shown
from evalkit.yamlfile import line_of, read_yaml

FORMAT = 1
WHOLE_SWEEP = ("out", "cache", "concurrency", "max_cost", "dry_run")  # one value for all points, or shared among them
_FIELDS = ("format", "notebook", "metric", "fixed", "axes", "include", "exclude")

Place = tuple[str | int, ...]  # the steps to a value in the file; none for the command line
Values = dict[str, Any]
_Texts = frozenset[tuple[str, str]]  # names with their values as text


@dataclass(frozen=True)
class Point:
    labels: dict[str, str]  # what tells it from the others, by column
    parameters: Values

    @property
    def title(self) -> str:
        return ", ".join(f"{name}={text}" for name, text in self.labels.items()) or "the only point"

    @cached_property
    def id(self) -> str:
        return digest(self.parameters)[:10]

    @property
    def file_name(self) -> str:
        words = (f"{name} {text.rpartition('/')[2]}" for name, text in self.labels.items())
        return f"{slug(' '.join(words))}_{self.id}"


@dataclass(frozen=True)
class Grid:
    path: Path
    notebook: Notebook
    points: list[Point]
    shared: Values  # what the file or the command line set of `WHOLE_SWEEP`
    metric: str | None


@dataclass(frozen=True)
class _Step:
    """One value of an axis, and the parameters that it sets."""

    label: str
    parameters: Values


@dataclass(frozen=True)
class _Crossing:
    """Every combination of some axes: the grid's own, or those that an entry of `include` leaves open."""

    axes: dict[str, list[_Step]]
    added: Values
    place: Place

    def choices(self, fixed: Values, overrides: Values) -> Iterator[tuple[dict[str, str], Values]]:
        """For each combination, its label on each axis and its parameters."""
        axes = {name: steps for name, steps in self.axes.items() if name not in overrides}
        for steps in product(*axes.values()):
            labels = {name: step.label for name, step in zip(axes, steps, strict=True)}
            varied = {name: value for step in steps for name, value in step.parameters.items()}
            yield labels, fixed | varied | self.added | overrides


def load_grid(name: str | Path, overrides: Mapping[str, Any] | None = None) -> Grid:
    """The grid at a path, or the shipped one of that name. `overrides` go to every point."""
    path = _find(str(name), [Path(), Path("notebooks/grids"), GRIDS], ".yaml")
    if path is None:
        shipped = sorted(grid.stem for grid in GRIDS.glob("*.yaml"))
        raise InputError(f"{name}: no such grid. Give a file, or one of {listed(shipped, len(shipped))}.")
    return _Reader(path).read(overrides or {})


def _find(name: str, folders: list[Path], suffix: str) -> Path | None:
    try:
        name = str(Path(name.replace("\\", "/")).expanduser())
        return next(filter(Path.is_file, (folder / (name + end) for folder in folders for end in ("", suffix))), None)
    except (OSError, RuntimeError, ValueError):  # text that cannot be a path
        return None


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.secrets = [key for name, key in os.environ.items() if name.endswith("_API_KEY") and len(key) >= 8]
        self.axes: dict[str, list[_Step]] = {}
        self.named_axes: set[str] = set()  # those whose values are names for sets of parameters
        content = read_yaml(path, Unquoted)
        if not isinstance(content, dict):
            raise InputError(f"{path}: a grid is a mapping with the fields {', '.join(_FIELDS)}")
        self.fields = {name: (value, place) for name, value, place in self.entries(content, (), _FIELDS, "a field")}
        version, place = self.field("format")
        if version not in (None, str(FORMAT)):
            raise self.fault(place, f"this evalkit reads grids of format {FORMAT}, not {version}")
        self.notebook = self.open_notebook()

    def read(self, given: Mapping[str, Any]) -> Grid:
        overrides = {}
        for written, value in given.items():
            name = self.known(written, (), self.notebook.types, f"a parameter of {self.notebook.path.name}")
            overrides[name] = self.value(name, value, ())
        fixed = self.parameters(*self.field("fixed"), varied=False)
        self.read_axes(fixed)
        points = self.expand(fixed, overrides)
        metric, place = self.field("metric")
        if not isinstance(metric, str | None):
            raise self.fault(place, "metric is the name of one column, such as accuracy")
        shared = {name: value for name, value in (fixed | overrides).items() if name in WHOLE_SWEEP}
        return Grid(self.path, self.notebook, points, shared, metric and str(metric))

    def expand(self, fixed: Values, overrides: Values) -> list[Point]:
        crossings = [_Crossing(self.axes, {}, self.field("axes" if self.axes else "fixed")[1])]
        crossings += [self.addition(entry, place) for entry, place in self.listing("include")]
        if sum(math.prod(map(len, crossing.axes.values())) for crossing in crossings) > limits.GRID_POINTS:
            raise self.fault(crossings[0].place, f"the grid has more than the limit of {limits.GRID_POINTS:,} points")
        exclusions = {self.exclusion(entry, place): place for entry, place in self.listing("exclude")}
        used: set[_Texts] = set()
        varied = dict.fromkeys(name for crossing in crossings for name in (*crossing.axes, *crossing.added))
        defaults = {name: shown(value) for name, value in self.notebook.defaults.items()}

        points: dict[_Texts, Point] = {}  # by all their values, so that equal points run once
        for crossing in crossings:
            for labels, parameters in crossing.choices(fixed, overrides):
                values = defaults | {name: shown(value) for name, value in parameters.items()}
                texts = values | labels
                if crossing is crossings[0] and (met := set(filter(frozenset(texts.items()).issuperset, exclusions))):
                    used |= met
                    continue
                own = {name: value for name, value in parameters.items() if name not in WHOLE_SWEEP}
                point = Point({name: texts[name] for name in varied if name not in overrides}, own)
                self.check(point, crossing.place)
                points.setdefault(frozenset(values.items()), point)

        for exclusion, place in exclusions.items():
            if exclusion not in used and not any(name in overrides for name, _ in exclusion):
                raise self.fault(place, "this combination is none of the grid's, so it leaves nothing out")
        if not points:
            raise self.fault(self.field("exclude")[1], "every point is left out")
        return list(points.values())

    def open_notebook(self) -> Notebook:
        name, place = self.field("notebook")
        if not isinstance(name, str):
            raise self.fault(place, "name the notebook, as in `notebook: run_msqa`")
        path = _find(name, [self.path.parent, Path(), Path("notebooks"), NOTEBOOKS], ".ipynb")
        if path is None:
            nearby = [file.stem for folder in (self.path.parent, NOTEBOOKS) for file in folder.glob("*.ipynb")]
            raise self.fault(place, f"there is no notebook {name!r}.{did_you_mean(name, nearby)}")
        return Notebook(path)

    def read_axes(self, fixed: Values) -> None:
        axes, where = self.field("axes")
        set_by: dict[str, str] = {}
        for written, values in self.mapping(axes, where).items():
            place = (*where, written)
            if values and isinstance(values, dict):
                name = written
                self.named_axes.add(name)
                steps = [_Step(label, self.parameters(own, (*place, label))) for label, own in values.items()]
            else:
                name = self.known(written, place, self.notebook.types, f"a parameter of {self.notebook.path.name}")
                if not (values and isinstance(values, list)):
                    raise self.fault(place, f"an axis lists its values in brackets, as in `{name}: [a, b]`")
                if name in fixed or name in self.axes:
                    raise self.fault(place, f"{name} is given twice: keep it either in fixed or as one axis")
                steps = [self.step(name, value, (*place, index)) for index, value in enumerate(values)]
            for parameter in {parameter for step in steps for parameter in step.parameters}:
                if set_by.setdefault(parameter, name) != name:
                    raise self.fault(place, f"the axes {set_by[parameter]} and {name} both set {parameter}")
            self.axes[name] = steps

    def step(self, name: str, written: Any, place: Place) -> _Step:
        value = self.value(name, written, place, varied=True)
        return _Step(shown(value), {name: value})

    def addition(self, entry: Any, place: Place) -> _Crossing:
        axes, others = dict(self.axes), {}
        for name, value in self.combination(entry, place).items():
            if name in self.named_axes:
                axes[name] = [step for step in axes[name] if step.label == value]
            elif name in axes:
                axes[name] = [_Step(shown(value), {name: value})]
            else:
                others[name] = value
        return _Crossing(axes, others, place)

    def exclusion(self, entry: Any, place: Place) -> _Texts:
        return frozenset((name, shown(value)) for name, value in self.combination(entry, place).items())

    def combination(self, entry: Any, where: Place) -> Values:
        if not entry:
            raise self.fault(where, "a combination names at least one value, as in `- {cot: true}`")
        values = {}
        for name, value, place in self.entries(entry, where, [*self.axes, *self.notebook.types], "a parameter"):
            if name in self.named_axes:
                values[name] = self.known(shown(value), place, [step.label for step in self.axes[name]], f"a {name}")
            else:
                values[name] = self.value(name, value, place, varied=True)
        return values

    def parameters(self, content: Any, where: Place, *, varied: bool = True) -> Values:
        entries = self.entries(content, where, self.notebook.types, f"a parameter of {self.notebook.path.name}")
        return {name: self.value(name, value, place, varied=varied) for name, value, place in entries}

    def value(self, name: str, written: Any, place: Place, *, varied: bool = False) -> Any:
        if varied and name in WHOLE_SWEEP:
            raise self.fault(place, f"{name} holds for the whole sweep, so it belongs in fixed")
        if any(secret in shown(written) for secret in self.secrets):
            raise self.fault(place, f"{name} holds a key. Parameters are saved, so name its variable in api_key_env.")
        try:
            value = convert(written, self.notebook.types[name])
            if isinstance(value, str) and name.endswith(("base_url", "api_key_env")):
                resolve("any", **{"base_url" if name.endswith("url") else "api_key_env": value})
        except InputError as error:
            raise self.fault(place, f"{name}: {error}") from None
        except ValidationError as error:
            fault = error.errors()[-1]
            cause = fault["msg"].removeprefix("Value error, ")
            choices = re.findall(r"'(.*?)'", fault.get("ctx", {}).get("expected", ""))
            hint = did_you_mean(shown(fault["input"]), choices)
            if isinstance(written, list) and not varied and place:
                hint += " To try several values, move it to axes."
            raise self.fault(place, f"{name} cannot be {shown(written)[:80]!r}. {cause}.{hint}") from None
        return value

    def check(self, point: Point, place: Place) -> None:
        try:
            self.notebook.check(point.parameters)
        except InputError as error:
            raise self.fault(place, f"{point.title}: {error}") from None

    def field(self, name: str) -> tuple[Any, Place]:
        return self.fields.get(name, (None, (name,)))

    def listing(self, name: str) -> list[tuple[Any, Place]]:
        entries, place = self.field(name)
        if not isinstance(entries, list | None):
            raise self.fault(place, f"{name} is a list of combinations, each after a dash")
        if len(entries or []) > limits.GRID_POINTS:
            raise self.fault(place, f"{name} has more than the limit of {limits.GRID_POINTS:,} combinations")
        return [(entry, (*place, index)) for index, entry in enumerate(entries or [])]

    def mapping(self, content: Any, place: Place) -> Values:
        if not isinstance(content, dict | None):
            raise self.fault(place, "expected `name: value` pairs, with a space after each colon")
        return content or {}

    def entries(self, content: Any, where: Place, names: Collection[str], what: str) -> list[tuple[str, Any, Place]]:
        found: dict[str, tuple[str, Any, Place]] = {}
        for written, value in self.mapping(content, where).items():
            place = (*where, written)
            name = self.known(written, place, names, what)
            if name in found:
                raise self.fault(place, f"{name} is given twice")
            found[name] = name, value, place
        return list(found.values())

    def known(self, written: str, place: Place, names: Collection[str], what: str) -> str:
        """The name that is meant, in any letter case, and with dashes or spaces for underscores."""
        if written in names:
            return written
        plain = "_".join(re.findall(r"[^-\s]+", written.lower()))
        if meant := next((name for name in names if name.lower() == plain), None):
            return meant
        hint = did_you_mean(plain, names) or f" Known are {listed(names, 12)}."
        raise self.fault(place, f"{written!r} is not {what}.{hint}")

    def fault(self, place: Place, message: str) -> InputError:
        where = f"{self.path}, line {line_of(self.path, place)}" if place else "on the command line"
        return InputError(f"{where}: {message}")
