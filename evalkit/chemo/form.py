"""The fixed answer form that ends a solver's reply: asking for it, writing it and reading it."""

import re
from collections.abc import Mapping, Sequence

from evalkit.chemo.labels import sections
from evalkit.chemo.paper import Entry

HEADER = "ANSWER FORM"
BLANK = "..."

_HEADER = re.compile(r"\banswer[ _-]?form\b[*_`:#) \t]*", re.IGNORECASE)
_MOST_HEADERS = 20
_DECORATION = re.compile(r"^[ \t]*(?:```\w*|[-=*_]{3,}|\|[ \t|:-]*)[ \t]*$", re.MULTILINE)
_NOTHING = re.compile(r"[\s.…?_*`]*|(?i:n/a|unknown|no answer|unanswered|blank)\.?")
_BULLET = re.compile(r"^\s*(?:[-*•+]|\d{1,2}[.)])\s+")
_HINTS = {
    "number": "a number",
    "structure": "SMILES",
    "formula": "a formula, with any charge as in SO4^2-",
    "equation": "a balanced equation with ->",
    "text": "a few words",
}


def requirements(entries: Sequence[Entry]) -> str:
    """What each entry must hold. Neighbours that ask for the same share a line."""
    runs: list[tuple[str, list[str]]] = []
    for entry in entries:
        wanted = _wanted(entry)
        if runs and runs[-1][0] == wanted:
            runs[-1][1].append(entry.name)
        else:
            runs.append((wanted, [entry.name]))
    return "\n".join(f"- Under {', '.join(map(_quoted, names))} give {wanted}" for wanted, names in runs)


def _quoted(name: str) -> str:
    return f'"{name}"'


def _wanted(entry: Entry) -> str:
    asks = [re.sub(r"^[Gg]ive ", "", ask.strip().rstrip(".")) for ask in (entry.heading, entry.ask) if ask.strip()]
    hints = [_HINTS.get(entry.kind or "", ""), f"in {entry.unit}" if entry.unit else ""]
    if entry.options:
        options = (label if text == label else f"{label} = {text}" for label, text in entry.options)
        hints.append(f"by label, from: {'; '.join(options)}")
    if entry.is_list:
        hints.append("as a list separated by semicolons")
    hint = ", ".join(filter(None, hints))
    return (": ".join(asks) or "the answer") + (f" ({hint})" if hint else "")


def write_form(answers: Mapping[str, str]) -> str:
    """A form from entry names to answers."""
    return "\n".join([HEADER, *(f"{name}: {answer}".rstrip() for name, answer in answers.items())])


def blank_form(entries: Sequence[Entry]) -> str:
    return write_form({entry.name: BLANK for entry in entries})


def read_form(reply: str, entries: Sequence[Entry]) -> dict[str, str] | None:
    """The last form in a reply without its thinking, with "" for an entry left empty. None if there is no form."""
    names = {entry.name: [entry.name] for entry in entries}
    for header in reversed(list(_HEADER.finditer(reply))[-_MOST_HEADERS:]):
        below = _DECORATION.sub("", reply[header.end() :])
        if found := sections(below, names, prose=False):
            answers = dict.fromkeys(names, "")
            for section in found:
                answers[section.name] = _entry_text(section.text) or answers[section.name]
            return answers
        if len(entries) == 1 and header[0].startswith(HEADER) and below.startswith("\n") and _entry_text(below):
            return {entries[0].name: _entry_text(below)}
    return dict.fromkeys(names, "") if _HEADER.fullmatch(reply.strip("#*` \n")) else None


def _entry_text(text: str) -> str:
    """The rest of the label's line, or else the paragraph below it. What follows is comment."""
    line = text.partition("\n")[0].strip()
    if line in ("", "$$", "\\[") or line.endswith(";"):
        line = re.split(r"\n[ \t]*\n", text.strip(), maxsplit=1)[0]
    line = line.removesuffix("```").strip().rstrip(",;")
    return "" if _NOTHING.fullmatch(line) else line


def split_list(text: str, *, equations: bool = False) -> list[str]:
    """The items of a list, one a line or separated by semicolons, or failing that by commas or arrows."""
    items = re.split(r"(?<!\\);|\n", text)
    if len([item for item in items if item.strip()]) == 1 and not equations:
        items = re.split(r"(?<!\\),[ \t]+(?:and )?| and | (?:->|→|⟶) ", text)
    items = [_BULLET.sub("", item).strip() for item in items]
    return [item for item in items if item]
