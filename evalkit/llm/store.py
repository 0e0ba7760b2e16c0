"""The call store: each reply as the server sent it, committed as it arrives, for any number of processes."""

import asyncio
import json
import sqlite3
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from evalkit.errors import Incomplete, InputError

FORMAT = 1
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS calls (key TEXT PRIMARY KEY, endpoint TEXT, model TEXT, response TEXT,"
    " dropped TEXT, batched INTEGER, created TEXT DEFAULT CURRENT_TIMESTAMP)",
    "CREATE TABLE IF NOT EXISTS batches (file_id TEXT PRIMARY KEY, batch_id TEXT, endpoint TEXT, model TEXT,"
    " keys TEXT, dropped TEXT)",
    "CREATE TABLE IF NOT EXISTS spending (budget TEXT PRIMARY KEY, dollars REAL)",
    f"PRAGMA user_version = {FORMAT}",
)
_LOCK_WAIT = 60  # seconds


@dataclass(frozen=True)
class Stored:
    response: Any
    dropped: tuple[str, ...] = ()  # request fields that the server refused
    batched: bool = False


class Store:
    def __init__(self, folder: Path, *, create: bool = True) -> None:
        self.path = folder / "calls.sqlite"
        self._claims: BinaryIO | None = None
        on_disk = create or self.path.exists()
        if on_disk:
            folder.mkdir(parents=True, exist_ok=True)
        try:
            target = self.path if on_disk else ":memory:"
            self._db = sqlite3.connect(target, timeout=_LOCK_WAIT, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise InputError(f"{self.path}: the call store cannot be opened ({error})") from None
        [(version,)] = self.execute("PRAGMA user_version")
        if version > FORMAT:
            raise InputError(f"{self.path}: a call store of format {version} needs a newer evalkit")
        if version == 0:
            for statement in ("PRAGMA journal_mode = WAL", *_SCHEMA):
                self.execute(statement)
        self.execute("PRAGMA synchronous = NORMAL")  # in WAL mode this survives any crash of the process

    def get(self, key: str) -> Stored | None:
        for response, dropped, batched in self.execute("SELECT response, dropped, batched FROM calls WHERE key=?", key):
            try:
                return Stored(json.loads(response), tuple(dropped.split()), bool(batched))
            except (ValueError, TypeError, AttributeError) as error:
                raise self._damaged(error) from None
        return None

    def put(self, key: str, endpoint: str, model: str, call: Stored) -> Stored:
        """The call as stored. Where another process was first its reply stands, so that both report the same."""
        inserted = self.execute(
            "INSERT OR IGNORE INTO calls (key, endpoint, model, response, dropped, batched)"
            " VALUES (?, ?, ?, ?, ?, ?) RETURNING 1",
            *(key, endpoint, model, json.dumps(call.response), " ".join(call.dropped), call.batched),
        )
        return call if inserted else self.get(key) or call

    @asynccontextmanager
    async def claim(self, key: str) -> AsyncIterator[None]:
        """Wait while another process makes this call. A claim is a lock on one byte, which dies with its process."""
        while not self._lock(key, held=True):
            await asyncio.sleep(0.02)
        try:
            yield
        finally:
            self._lock(key, held=False)

    def _lock(self, key: str, *, held: bool) -> bool:
        if sys.platform == "win32":
            return True
        import fcntl

        try:
            self._claims = self._claims or self.path.with_name("calls.claims").open("ab")
            fcntl.lockf(self._claims, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN, 1, int(key[:12], 16))
        except BlockingIOError:
            return False
        except OSError:
            pass  # a file system without locks: at worst, a call is paid for twice
        return True

    def execute(self, statement: str, *values: Any) -> list[Any]:
        deadline = time.monotonic() + _LOCK_WAIT
        while True:
            try:
                return self._db.execute(statement, values).fetchall()
            except sqlite3.DatabaseError as error:
                cause = getattr(error, "sqlite_errorname", "")
                if cause.startswith("SQLITE_BUSY") and time.monotonic() < deadline:
                    time.sleep(0.02)  # SQLite's own waiting does not cover the switch to WAL
                elif cause.startswith(("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANT")):
                    raise Incomplete(
                        f"{self.path}: the call store cannot be written ({error}). What it holds is safe. "
                        "Check the disk's space and permissions, and run again."
                    ) from None
                else:
                    raise self._damaged(error) from None

    def close(self) -> None:
        self._db.close()
        if self._claims:
            self._claims.close()

    def _damaged(self, error: Exception) -> InputError:
        return InputError(
            f"{self.path}: the call store is damaged ({error}), and was left as it is. Salvage its replies with "
            f"`sqlite3 {self.path} .recover | sqlite3 NEW/calls.sqlite`, or give another cache folder."
        )
