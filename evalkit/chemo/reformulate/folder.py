"""Puts a finished draft into its folder, without ever replacing what a person has written."""

from pathlib import Path

from evalkit.chemo.load import EXAM_FILE
from evalkit.errors import InputError, listed
from evalkit.files import digest, inside, read_bytes, read_json, replacing, write_json

RECORD = ".reformulated.json"
"""Holds the digests of the files as they were written."""


def require_untouched(out: Path, names: list[str] | None = None) -> dict[str, list[str]]:
    """The record of `out`, if all that it lists and all of `names` are absent or as they were written."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: it is a file, and the draft needs a folder")
    record = read_json(out / RECORD) if (out / RECORD).exists() else {"format": 1, "files": {}}
    if not (isinstance(record, dict) and record.get("format") == 1 and isinstance(record.get("files"), dict)):
        raise InputError(f"{out / RECORD}: damaged, or from a newer evalkit. Give another --out.")
    files: dict[str, list[str]] = record["files"]
    edited = [
        name
        for name in dict.fromkeys([EXAM_FILE, *files, *(names or ())])
        if (path := inside(out, name)).exists() and digest(read_bytes(path)) not in (files.get(name) or ())
    ]
    if edited:
        raise InputError(
            f"{out}: nothing was replaced, since {listed(edited)} has been written or edited by someone else. "
            "Give another --out; replies that were paid for are reused."
        )
    return files


def publish(staging: Path, out: Path) -> None:
    paths = {path.relative_to(staging).as_posix(): path for path in sorted(staging.rglob("*")) if path.is_file()}
    old = require_untouched(out, list(paths))
    new = {name: [digest(path.read_bytes())] for name, path in paths.items()}
    # Both versions count as ours meanwhile, so that a run killed here can be repeated.
    write_json(
        out / RECORD, {"format": 1, "files": {name: old.get(name, []) + new.get(name, []) for name in old | new}}
    )
    for name, path in paths.items():
        with replacing(out / name) as temporary:
            temporary.write_bytes(path.read_bytes())
    for name in old.keys() - new.keys():
        inside(out, name).unlink(missing_ok=True)
    write_json(out / RECORD, {"format": 1, "files": new})
