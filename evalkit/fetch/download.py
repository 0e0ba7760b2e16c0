"""Files from one root into one folder: resumed, checked, put in place whole, and recorded with their source."""

import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

import requests
from tqdm import tqdm

from evalkit import limits
from evalkit.commands import BAD_INPUT, COMPLETE, INCOMPLETE
from evalkit.errors import InputError
from evalkit.files import digest, inside, read_bytes, read_json, write_json
from evalkit.llm.providers import is_loopback

FORMAT = 1
FIRST_WAIT = 0.5  # seconds, doubled at each try that brings nothing
TRIES = 4
_TIMEOUT = (15, 60)  # seconds to connect, and between bytes


class _Missing(Exception):
    """A file cannot be had just now."""


@dataclass
class Fetched:
    """What became of each file."""

    folder: Path
    fetched: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    missing: dict[str, str] = field(default_factory=dict)  # with the cause
    refused: dict[str, str] = field(default_factory=dict)
    advice: str = ""

    @property
    def complete(self) -> bool:
        return not (self.missing or self.refused)

    @property
    def status(self) -> int:
        return BAD_INPUT if self.refused else INCOMPLETE if self.missing else COMPLETE

    @property
    def summary(self) -> dict[str, Any]:
        return vars(self) | {"folder": str(self.folder)}

    def __repr__(self) -> str:
        lines = [f"missing: {path} ({cause})" for path, cause in self.missing.items()]
        lines += [f"refused: {path} ({cause})" for path, cause in self.refused.items()]
        counts = f"{len(self.fetched)} fetched, {len(self.skipped)} already there, {len(self.missing)} missing"
        return "\n".join([*lines, f"{self.folder}: {counts}", self.advice]).strip()


class Downloader:
    def __init__(self, root: str, folder: Path) -> None:
        self.result = Fetched(folder)
        self._remote = root.startswith(("http://", "https://"))
        if not self._remote:
            root = str(mirror_folder(root))
        self._root = root.rstrip("/")
        self._unreachable: str | None = None
        self._http = requests.Session()
        self._http.trust_env = not (self._remote and is_loopback(root))
        self._record_path = folder / "fetched.json"
        self._record = self._read_record()

    def bring(self, path: str, check: Callable[[Path], object]) -> None:
        """Fetch one file, unless the one at hand came whole from the same source. `check` raises on a wrong shape."""
        source = f"{self._public_root()}/{path}"
        try:
            target = inside(self.result.folder, path)
            known = self._record.get(path, {})
            if known.get("source") == source and target.exists() and known.get("sha256") == digest(read_bytes(target)):
                self.result.skipped.append(path)
                return
            partial = self.result.folder / ".partial" / f"{digest(source)[:16]}{target.suffix}"
            partial.parent.mkdir(parents=True, exist_ok=True)
            (self._download if self._remote else self._copy)(path, partial)
            content = self._checked(partial, check)
        except _Missing as cause:
            self.result.missing[path] = str(cause)
            return
        except InputError as error:
            self.result.refused[path] = str(error)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.replace(target)
        self._record[path] = {"source": source, "sha256": digest(content), "bytes": len(content)}
        write_json(self._record_path, {"format": FORMAT, "files": self._record})
        self.result.fetched.append(path)

    def _checked(self, partial: Path, check: Callable[[Path], object]) -> bytes:
        try:
            check(partial)
            return read_bytes(partial)
        except InputError as error:
            partial.unlink()
            raise InputError(str(error).replace(str(partial), "the file")) from None

    def _copy(self, path: str, partial: Path) -> None:
        if not (original := inside(Path(self._root), path)).is_file():
            raise _Missing("not in the mirror")
        shutil.copyfile(original, partial)

    def _download(self, path: str, partial: Path) -> None:
        idle = 0
        while not self._unreachable:
            before = _size(partial)
            try:
                return self._append(f"{self._root}/{quote(path)}", partial, Path(path).name)
            except requests.RequestException as error:
                idle = 0 if _size(partial) > before else idle + 1
                if idle < TRIES:
                    time.sleep(FIRST_WAIT * (2**idle - 1))
                elif isinstance(error, requests.ConnectionError) and "aborted" not in str(error):
                    self._unreachable = f"cannot reach {urlsplit(self._root).hostname}"
                else:
                    response = error.response
                    raise _Missing(
                        type(error).__name__ if response is None else f"HTTP {response.status_code}"
                    ) from None
        raise _Missing(self._unreachable)

    def _append(self, url: str, partial: Path, name: str) -> None:
        start = _size(partial)
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
        with self._http.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as response:
            if response.status_code == 416:
                partial.unlink(missing_ok=True)
            elif response.status_code in (401, 403, 404, 410):
                raise _Missing(f"HTTP {response.status_code}")
            response.raise_for_status()
            start *= response.status_code == 206  # a server without ranges sends all of it again
            total = start + int(response.headers.get("Content-Length", 0))
            bar = tqdm(desc=name, initial=start, total=total or None, unit="B", unit_scale=True)
            with bar, partial.open("ab" if start else "wb", buffering=0) as file:
                for chunk in response.iter_content(1 << 14):
                    try:
                        bar.update(file.write(chunk))
                    except OSError as error:
                        raise OSError(error.errno, error.strerror, str(partial)) from None
                    if file.tell() > limits.FILE_BYTES:
                        return  # the check refuses it

    def _public_root(self) -> str:
        """The root without any password in it."""
        if not self._remote:
            return self._root
        parts = urlsplit(self._root)
        return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()

    def _read_record(self) -> dict[str, dict[str, Any]]:
        try:
            return {path: dict(entry) for path, entry in read_json(self._record_path)["files"].items()}
        except (ValueError, LookupError, TypeError, AttributeError):
            return {}  # without a record, every file is fetched again


def mirror_folder(mirror: str) -> Path:
    """The folder that a path or a file URL names."""
    folder = Path(url2pathname(urlsplit(mirror).path) if mirror.startswith("file:") else mirror).expanduser()
    if not folder.is_dir():
        raise InputError(f"the mirror {mirror} is neither a folder nor an http(s) URL")
    return folder.resolve()


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
