"""An OpenAI-compatible server on loopback, with scripted replies."""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP = object()  # close the connection without an answer


@dataclass
class Response:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


def error(status, message, headers=None, **fields):
    return Response(status, {"error": {"message": message, **fields}}, headers or {})


def completion(content, finish_reason="stop", usage=(100, 10), **message):
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": content, **message},
        "finish_reason": finish_reason,
    }
    body = {"id": "stub", "object": "chat.completion", "model": "stub-2025", "choices": [choice]}
    if usage:
        body["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
    return body


def prompt_of(request):
    """All the text of a request's messages."""
    contents = [message["content"] for message in request["messages"]]
    return "\n".join(c if isinstance(c, str) else "\n".join(part.get("text", "") for part in c) for c in contents)


class Stub(ThreadingHTTPServer):
    """`reply(request)` returns a reply's text, a whole body, a `Response` or `DROP`. `routes` serves other paths."""

    request_queue_size = 256

    def __init__(self, reply=lambda request: "YES"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reply = reply
        self.routes = {}  # the start of "METHOD /path" -> a function of the path and the body's bytes
        self.requests = []
        self.headers = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def script(self, *replies):
        """Give these replies in turn, and the last one from then on."""
        queue = list(replies)
        self.reply = lambda request: queue.pop(0) if len(queue) > 1 else queue[0]

    def close(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        with contextlib.suppress(ConnectionError):  # tests kill clients
            raise


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        content = self.rfile.read(length)
        answer = self._answer(content) if len(content) == length else DROP
        if answer is DROP:
            self.close_connection = True
            return
        if not isinstance(answer, Response):
            answer = Response(200, completion(answer) if isinstance(answer, str) else answer)
        body = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **answer.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST

    def _answer(self, content):
        if self.path.endswith("/chat/completions"):
            request = json.loads(content)
            self.server.requests.append(request)
            self.server.headers.append(self.headers)
            return self.server.reply(request)
        for start, route in self.server.routes.items():
            if f"{self.command} {self.path}".startswith(start):
                return route(self.path, content)
        return error(404, "no such path")

    def log_message(self, *_):
        pass
