"""What every reader of a reply needs: the answer without the thinking, and JSON as models write it."""

import json
import re
from typing import Any

from evalkit import limits

_OPENS = re.compile(r"<(?:think|thinking|thought)>|\[THINK\]", re.IGNORECASE)
_CLOSES = re.compile(r"</(?:think|thinking|thought)>|\[/THINK\]", re.IGNORECASE)
# After a backslash: JSON's own escapes, unless they start a LaTeX command. Nobody means a backspace or a form feed.
_ESCAPE = re.compile(
    r"""\\(?:(["\\/]|u[0-9a-fA-F]{4}
            |n(?!(?:u|eq?|abla|ot|otin|ewline|leq|geq|mid|rightarrow|olimits)(?![a-z]))
            |r(?![a-z])
            |t(?!ext|imes|o(?![a-z])|heta|au(?![a-z])|an(?![a-z])|frac|ilde|riangle|herefore|op(?![a-z])|ag\{))
         |)""",
    re.VERBOSE,
)
_MOST_OBJECTS = 200


def split_reasoning(text: str) -> tuple[str, str]:
    """The thinking and the answer. A closing tag needs no opening one; an opening tag never closed has no answer."""
    *thoughts, answer = _CLOSES.split(text)
    answer, *unfinished = _OPENS.split(answer)
    if not thoughts and not unfinished:
        return "", text
    return _OPENS.sub("", "\n".join(thoughts + unfinished)).strip(), answer.strip()


def read_json_objects(text: str) -> list[dict[str, Any]]:
    """The outermost JSON objects in a reply's answer, fenced or plain, with single backslashes kept as written."""
    answer = split_reasoning(text[-limits.REPLY_CHARACTERS :])[1]
    answer = _ESCAPE.sub(lambda match: match[0] if match[1] else "\\\\", answer)
    decoder, objects, end = json.JSONDecoder(strict=False), [], 0
    for count, start in enumerate(re.finditer(r'\{\s*"', answer)):
        if start.start() < end:
            continue
        try:
            found, end = decoder.raw_decode(answer, start.start())
            objects.append(found)
        except (ValueError, RecursionError):
            if count > _MOST_OBJECTS:
                break
    return objects


def read_json_object(text: str) -> dict[str, Any] | None:
    """The last JSON object in a reply's answer, or None."""
    objects = read_json_objects(text)
    return objects[-1] if objects else None
