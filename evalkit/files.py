"""Reading files as people save them, and writing them so that a crash leaves no half."""

import codecs
import hashlib
import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from evalkit import limits
from evalkit.errors import InputError

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if len(content) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 1_000_000} MB")
    return content


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    """The file's text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    content = read_bytes(path, limit)
    try:
        text = _decode(content)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not readable as text. Save the file as UTF-8.") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(content: bytes) -> str:
    for bom, encoding in _BOMS.items():
        if content.startswith(bom):
            return content.decode(encoding)
    head = content[:1000]
    if head.count(0) > len(head) // 4:
        return content.decode("utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        # Guessing among code pages misreads short files, and damaged UTF-8 must not pass as Windows-1252.
        if not content.decode("utf-8", "ignore").isascii():
            raise
        return content.decode("cp1252")


def parse_json(text: str, place: str, **options: Any) -> Any:
    """`json.loads`, with errors that start with `place`."""
    try:
        return json.loads(text, strict=False, **options)
    except RecursionError:
        raise InputError(f"{place}: nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{place}: not valid JSON ({error})") from None


def read_json(path: Path) -> Any:
    return parse_json(read_data(path), str(path))


def read_data(path: Path) -> str:
    """The text of a table or a list, without the code fence that a copy from a chat leaves around it."""
    text = read_text(path)
    if text.count("\n") > limits.LINES or sum(map(text.count, ",;\t|[{")) > limits.SEPARATORS:
        raise InputError(f"{path}: more than the limit of {limits.LINES:,} lines or {limits.SEPARATORS:,} separators")
    if (fence := re.match(r"\s*```\w*", text)) and text.rstrip().endswith("\n```"):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def read_records(path: Path, **options: Any) -> list[tuple[str, Any]]:
    """The entries of a JSON array or of JSON Lines, each with its place for messages."""
    text = read_data(path)
    if not (first_line := re.search(r"\S.*", text)):
        return []
    if not first_line[0].startswith("[") and first_line[0].rstrip()[-1] in '}"':
        lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
        return [(f"line {n}", parse_json(line, f"{path}, line {n}", **options)) for n, line in lines]
    entries = parse_json(text, str(path), **options)
    if not isinstance(entries, list):
        raise InputError(f"{path}: expected a JSON array, or one JSON value on each line")
    return [(f"record {number}", entry) for number, entry in enumerate(entries, 1)]


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary file that takes the place of `path` once the block has finished."""
    temporary = path.with_name(f".{uuid.uuid4().hex[:8]}.{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if temporary.exists():
            temporary.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(text.encode("utf-8", "replace"))


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def inside(folder: Path, relative: str | Path) -> Path:
    """`folder / relative`, refused if it leaves the folder, by a link or otherwise."""
    path = folder / str(relative).replace("\\", "/")
    if "\0" in str(relative) or not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
        raise InputError(f"the path {str(relative)!r} leaves the folder {folder}")
    return path


def digest(value: Any) -> str:
    """The SHA-256 of bytes, or of a JSON value whatever the order of its keys."""
    content = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()
