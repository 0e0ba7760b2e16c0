"""Checks for the two things that Ollama drops in silence: images, and the start of a long prompt."""

import json
import urllib.request
from http.client import HTTPException
from typing import Any

from evalkit.llm.providers import is_loopback

DEFAULT_CONTEXT = 4096


def native(url: str, path: str, body: dict[str, Any] | None = None) -> dict[str, Any] | None:
    """The answer of Ollama's own API beside the OpenAI-compatible one at `url`; None from any other server."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({} if is_loopback(url) else None))
    data = json.dumps(body).encode() if body else None
    request = urllib.request.Request(url.removesuffix("/v1") + path, data, {"Content-Type": "application/json"})
    try:
        with opener.open(request, timeout=10) as response:
            answer = json.load(response)
    except (OSError, ValueError, HTTPException):
        return None
    return answer if isinstance(answer, dict) else None


def drops_images(url: str, model: str, *, known_ollama: bool) -> bool:
    if not known_ollama and "version" not in (native(url, "/api/version") or {}):
        return False
    capabilities = (native(url, "/api/show", {"model": model}) or {}).get("capabilities")
    return isinstance(capabilities, list) and "vision" not in capabilities


def may_have_cut(estimated_tokens: int, read_tokens: int | None, context: int) -> bool:
    """Whether a prompt seems longer than what was read. Ollama reports the tokens that it kept."""
    if read_tokens is None:
        return estimated_tokens > context
    fills_a_context = read_tokens >= 2048 and -read_tokens % 1024 <= 4
    return fills_a_context or (estimated_tokens > context and read_tokens <= max(context, estimated_tokens / 2))
