"""What a server's error means: try again, adapt the request, fail the item, or stop the run."""

import contextlib
import json
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Any

from evalkit.llm.reply import CallFailed

ADAPTABLE = ("max_tokens", "max_completion_tokens", "top_p", "temperature", "seed", "response_format")
_REFUSED = re.compile(
    r"unsupported|not (be )?(support|allow|permit|accept|availab)|n't support|unavailable|unknown|unrecognized"
    r"|deprecated|cannot both|only .{0,40}(allowed|supported)|may only be",
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance|billing_hard_limit", re.IGNORECASE)
_BAD_KEY = re.compile(r"API[ _]key[ _](not valid|invalid)|(incorrect|invalid|valid)[ _]API[ _]key", re.IGNORECASE)


class Passing(CallFailed):
    """Worth another try, after `wait` seconds if the server said how long."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class Unreachable(Passing):
    """No connection could be made."""


class Refused(CallFailed):
    """The server does not take one field of the request."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


class Stop(CallFailed):
    """Every further call would fail too, for now."""


class Misconfigured(Stop):
    """Every call will fail until the user changes the key, the URL or the model."""


def classify(status: int, text: str, headers: Mapping[str, str], request: Mapping[str, Any]) -> CallFailed:
    message = f"HTTP {status}: {_message(text)}"
    if status == 402 or _NO_CREDIT.search(text):
        return Stop(f"the account has no credit or quota left (insufficient_quota; {message})")
    if status in (408, 409, 429) or status >= 500:
        return Passing(message, _retry_after(headers))
    if status == 401 or _BAD_KEY.search(text) or (status == 403 and not re.search("moderat|flagged", text)):
        return Misconfigured(f"the server wants a valid API key; check the variable given as api_key_env ({message})")
    if status in (404, 405) or 300 <= status < 400 or "model_not_found" in text:
        return Misconfigured(f"the server has no model {request.get('model')!r} at this URL ({message})")
    if _REFUSED.search(text):
        for field in ADAPTABLE:
            if field in request and re.search(rf"\b{field}\b", text):
                return Refused(message, field)
    return CallFailed(message)


def _message(text: str) -> str:
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        body = json.loads(text)
        error = (body[0] if isinstance(body, list) else body)["error"]
        text = str(error["message"] if isinstance(error, dict) else error)
    return " ".join(text.split())[:400]


def _retry_after(headers: Mapping[str, str]) -> float | None:
    with contextlib.suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with contextlib.suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with contextlib.suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return None
