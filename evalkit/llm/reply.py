"""One reading of the many shapes in which servers return a chat completion."""

from dataclasses import dataclass
from typing import Any

from evalkit import limits
from evalkit.replies import split_reasoning


class CallFailed(Exception):
    """A call gave no reply. Its item is failed, never wrong, and the next run asks again."""


@dataclass(frozen=True)
class Reply:
    text: str  # the answer, without the reasoning
    reasoning: str = ""
    refusal: str | None = None
    truncated: bool = False
    served_model: str | None = None
    input_tokens: int | None = None  # None where the server reports no usage
    cached_tokens: int = 0
    output_tokens: int | None = None


def read_completion(body: Any) -> Reply:
    """Raises `CallFailed` for a body that holds no reply, whatever its HTTP status was."""
    choices = _field(body, "choices", list)
    choice = choices[0] if choices else None
    if error := _field(body, "error", object) or _field(choice, "error", object):
        raise CallFailed(f"the server answered with an error: {_field(error, 'message', str) or error}")
    message = _field(choice, "message", dict)
    finish = _field(choice, "finish_reason", str)
    content = _field(message, "content", object)
    reasoning = _field(message, "reasoning", str) or _field(message, "reasoning_content", str) or ""
    if isinstance(content, list):
        reasoning += "".join(_text(_field(part, "thinking", object)) for part in content)
        content = _text(content)
    refusal = _field(message, "refusal", str) or ("the server filtered it" if finish == "content_filter" else None)
    if finish == "error" or not (isinstance(content, str) or refusal or finish == "length"):
        raise CallFailed("the server's answer holds no reply")
    text = content if isinstance(content, str) else ""
    if len(text) > limits.REPLY_CHARACTERS:
        raise CallFailed(f"the reply is longer than the limit of {limits.REPLY_CHARACTERS:,} characters")
    inline, text = split_reasoning(text)

    usage = _field(body, "usage", dict)
    tokens_in, tokens_out = _field(usage, "prompt_tokens", int), _field(usage, "completion_tokens", int)
    if tokens_in is not None and (total := _field(usage, "total_tokens", int)):
        tokens_out = max(tokens_out or 0, total - tokens_in)  # some servers count thinking in the total alone
    return Reply(
        text=_encodable(text),
        reasoning=_encodable(reasoning + inline),
        refusal=refusal and _encodable(refusal),
        truncated=finish == "length",
        served_model=_field(body, "model", str),
        input_tokens=tokens_in,
        cached_tokens=_field(_field(usage, "prompt_tokens_details", dict), "cached_tokens", int) or 0,
        output_tokens=tokens_out,
    )


def _field(holder: Any, name: str, kind: type) -> Any:
    value = holder.get(name) if isinstance(holder, dict) else None
    return value if isinstance(value, kind) else None


def _text(content: Any) -> str:
    if isinstance(content, list):
        parts = (part for part in content if _field(part, "type", str) in ("text", "output_text"))
        return "".join(_field(part, "text", str) or "" for part in parts)
    return content if isinstance(content, str) else ""


def _encodable(text: str) -> str:
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
