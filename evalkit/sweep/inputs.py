"""What a point depends on beside its parameters: models, keys, files and code."""

import os
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import evalkit
from evalkit.errors import InputError
from evalkit.files import digest
from evalkit.llm.providers import Endpoint, resolve
from evalkit.msqa.judge import DEFAULT_JUDGE
from evalkit.paths import REFERENCE, SAMPLE
from evalkit.sweep.grid import WHOLE_SWEEP
from evalkit.sweep.notebook import Notebook

_MOST_FILES = 20_000  # a larger folder is not compared, and so counts as changed
_READ_BYTES = 30_000_000  # a larger file is known by its size and time


def endpoints(notebook: Notebook, values: Mapping[str, Any]) -> list[Endpoint]:
    """The models that the usual parameters of a run name."""
    if notebook.paper is None:
        return []
    server = (values.get("base_url"), values.get("api_key_env"))
    named = [(values.get("model"), *server)]
    for role in (values.get("roles") or {}).values():
        if isinstance(role, str):
            named.append((role, *server))
        elif role.keys() & {"model", "base_url"}:
            named.append((role.get("model", values.get("model")), role.get("base_url"), role.get("api_key_env")))
    if notebook.paper == "chemo" or values.get("task") == "msqa-long":
        judge = values.get("judge") or (DEFAULT_JUDGE if notebook.paper == "msqa" else None)
        named.append((judge, values.get("judge_base_url"), values.get("judge_api_key_env")))
    found = []
    for name, base_url, api_key_env in named:
        if isinstance(name, str):
            with suppress(InputError):  # the run itself says what is wrong with the name
                found.append(resolve(name, base_url, api_key_env))
    return found


class Fingerprints:
    """A point's fingerprint changes with anything that could change its result. Each file is read once."""

    def __init__(self, notebook: Notebook, out: Path, cache: Path) -> None:
        self._notebook = notebook
        self._written = {folder.resolve() for folder in (out / "runs", out / "sweeps", cache, SAMPLE / "runs")}
        self._contents: dict[str, str | None] = {}
        ours = [self._content(str(folder)) for folder in (Path(evalkit.__file__).parent, SAMPLE, REFERENCE)]
        self._common = [notebook.parameters_cell, notebook.code, str(cache), ours]

    def of(self, parameters: Mapping[str, Any]) -> str:
        values = {
            name: v for name, v in (self._notebook.defaults | dict(parameters)).items() if name not in WHOLE_SWEEP
        }
        models = [(endpoint.url, endpoint.model) for endpoint in endpoints(self._notebook, values)]
        texts = list(_texts(values))
        if self._notebook.paper and (downloads := values.get("data")) in texts:  # only the downloads that it names
            texts = [text for text in texts if text != downloads] + [f"{downloads}/{text}" for text in texts]
        return digest([self._common, parameters, models, [self._content(text) for text in texts]])

    def _content(self, text: str) -> str | None:
        """The digest of the file or folder that `text` names, if it names one."""
        if text not in self._contents:
            self._contents[text] = None
            with suppress(OSError, ValueError, RuntimeError):
                path = Path(text).expanduser()
                if text.strip("/ ") and path.exists():
                    files = sorted(islice(self._files(path), _MOST_FILES))
                    if len(files) == _MOST_FILES:
                        self._contents[text] = uuid.uuid4().hex
                    else:
                        self._contents[text] = digest([(str(f.relative_to(path)), _file_content(f)) for f in files])
        return self._contents[text]

    def _files(self, path: Path) -> Iterator[Path]:
        if path.is_file():
            yield path
        for folder, folders, names in os.walk(path):
            read = [name for name in folders if Path(folder, name).resolve() not in self._written]
            folders[:] = [name for name in read if not name.startswith((".", "__pycache__"))]
            yield from (file for name in names if (file := Path(folder, name)).is_file())


def _file_content(file: Path) -> Any:
    about = file.stat()
    readable = about.st_size <= _READ_BYTES and os.access(file, os.R_OK)
    return digest(file.read_bytes()) if readable else [about.st_size, about.st_mtime_ns]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for entry in value.values() if isinstance(value, dict) else value:
            yield from _texts(entry)
