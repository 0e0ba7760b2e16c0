"""A loopback OpenAI server with scripted replies and faults. It has a process of its own, and little work per call."""

import asyncio
import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

LATENCY = 0.05  # seconds
FAULTY_TRIES = 2  # later tries of a question succeed, so that no tool's back-off decides the benchmark's length
_QUESTION = re.compile(rb"specimen (\d+)")


def reply_to(question: int) -> str:
    return "YES" if question * 2654435761 % 97 < 50 else "NO"


def fault_at(question: int, attempt: int, faults: Sequence[str], share: float) -> str | None:
    """The same for every tool, in whatever order it asks."""
    if not faults or attempt >= FAULTY_TRIES:
        return None
    draw = random.Random(f"{question} {attempt}")
    return draw.choice(faults) if draw.random() < share else None


class Stub:
    """The server as the benchmark holds it. It takes its orders on standard input, and ends when that closes."""

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(
            [sys.executable, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )
        self.url = f"http://127.0.0.1:{self._order({})['port']}/v1"
        return self

    def __exit__(self, *_: Any) -> None:
        self._process.communicate()

    def reset(self, faults: Sequence[str] = (), share: float = 0) -> None:
        """Count from zero, and answer this share of the requests with one of `faults`."""
        self._order({"faults": faults, "share": share})

    def counts(self) -> dict[str, int]:
        """`requests`, the `questions` among them, the `faults` given, and the `most_at_once`."""
        return self._order({})

    def _order(self, order: dict[str, Any]) -> dict[str, int]:
        print(json.dumps(order), file=self._process.stdin)
        return json.loads(self._process.stdout.readline())


class _Server:
    def __init__(self) -> None:
        self.reset((), 0)
        self.at_once = 0

    def reset(self, faults: Sequence[str], share: float) -> None:
        self.faults, self.share = faults, share
        self.asked: Counter[int] = Counter()
        self.given = self.most_at_once = 0

    async def serve(self) -> None:
        server = await asyncio.start_server(self.converse, "127.0.0.1", 0, backlog=1024)
        while line := await asyncio.to_thread(sys.stdin.readline):
            if order := json.loads(line):
                self.reset(**order)
            counts = {"requests": self.asked.total(), "questions": len(self.asked), "faults": self.given}
            port = server.sockets[0].getsockname()[1]
            print(json.dumps(counts | {"most_at_once": self.most_at_once, "port": port}), flush=True)

    async def converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while True:
                head = await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(int(re.search(rb"(?i)content-length: *(\d+)", head)[1]))
                if (response := await self.respond(int(_QUESTION.search(body)[1]))) is None:
                    break
                writer.write(response)
        except (asyncio.IncompleteReadError, asyncio.CancelledError, ConnectionError):
            pass  # clients finish, and are killed
        finally:
            writer.close()

    async def respond(self, question: int) -> bytes | None:
        fault = fault_at(question, self.asked[question], self.faults, self.share)
        self.asked[question] += 1
        self.given += fault is not None
        self.at_once += 1
        self.most_at_once = max(self.most_at_once, self.at_once)
        await asyncio.sleep(LATENCY)
        self.at_once -= 1
        if fault == "dropped":
            return None
        if fault in ("429", "500"):
            return _http(fault, {"error": {"message": "Try again.", "type": "server_error"}})
        content = {"null": None, "cut": "Let me first"}.get(fault, reply_to(question))
        message = {"role": "assistant", "content": content}
        choice = {"index": 0, "message": message, "finish_reason": "length" if fault == "cut" else "stop"}
        usage = {"prompt_tokens": 50, "completion_tokens": 1, "total_tokens": 51}
        about = {"id": f"reply-{question}", "object": "chat.completion", "created": 1, "model": "stub"}
        return _http("200", about | {"choices": [] if fault == "empty" else [choice], "usage": usage})


def _http(status: str, value: Any) -> bytes:
    body = json.dumps(value)
    return (
        f"HTTP/1.1 {status} -\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    )


if __name__ == "__main__":
    asyncio.run(_Server().serve())
