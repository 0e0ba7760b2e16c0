"""YAML without its surprises: scalars stay text, so `NO`, `1.10` and `007` reach pydantic as they were typed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml

from evalkit import limits
from evalkit.errors import InputError
from evalkit.files import read_text, write_text

Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_yaml(path: Path, unquoted: type[str] = str) -> Any:
    """Nested dicts and lists of strings, with None for null and for an empty value.

    Text that had no quotes comes as the type `unquoted`.
    """
    root = _compose(path)
    return None if root is None else _plain(root, path, unquoted, iter(range(limits.YAML_NODES)))


def line_of(path: Path, location: Sequence[str | int]) -> int:
    """The line of the value at `location`, such as a pydantic error's `loc`. Unknown steps are passed over."""
    node = _compose(path)
    line = 0
    for step in location:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == step:
                    node, line = value, key.start_mark.line
                    break
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
            line = node.start_mark.line
    return line + 1


def write_yaml(path: Path, value: Any, header: str = "") -> None:
    """Write `value` for a person to edit, below `header` as a comment."""
    comment = "".join(f"# {line}\n" for line in header.splitlines())
    write_text(path, comment + yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120))


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _compose(path: Path) -> yaml.Node | None:
    text = read_text(path, limits.YAML_BYTES)
    try:
        depth = 0
        for event in yaml.parse(text, Loader):  # composing recurses in C, so the depth is checked first
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING:
                raise InputError(f"{path}: nested deeper than the limit of {limits.NESTING} levels")
        root: yaml.Node | None = yaml.compose(text, Loader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise InputError(
            f"{path}, line {mark.line + 1 if mark else 1}: not valid YAML ({error.problem}). "
            "Indent with spaces, and put text that holds `: `, `#` or brackets in single quotes."
        ) from None
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not valid YAML ({error})") from None
    return root


def _plain(node: yaml.Node, path: Path, unquoted: type[str], allowance: Iterator[int], depth: int = 0) -> Any:
    if next(allowance, None) is None or depth > limits.NESTING:
        raise InputError(f"{path}: expands past the limit of {limits.YAML_NODES:,} values or {limits.NESTING} levels")
    if isinstance(node, yaml.ScalarNode):
        return None if node.tag.endswith(":null") else node.value if node.style else unquoted(node.value)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(child, path, unquoted, allowance, depth + 1) for child in node.value]
    merged: dict[str, Any] = {}
    own: dict[str, Any] = {}
    for key, child in node.value:
        place = f"{path}, line {key.start_mark.line + 1}"
        value = _plain(child, path, unquoted, allowance, depth + 1)
        if not isinstance(key, yaml.ScalarNode):
            raise InputError(f"{place}: a field's name must be plain text")
        if key.tag.endswith(":merge") and isinstance(value, dict):
            merged |= value
        elif key.value in own:
            raise InputError(f"{place}: {key.value!r} is given twice")
        else:
            own[key.value] = value
    return merged | own
