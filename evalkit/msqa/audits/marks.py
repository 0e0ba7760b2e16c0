"""What all audits need of a run: finding it, and its marks with any shift repaired."""

from collections.abc import Iterator
from pathlib import Path

from evalkit.errors import InputError, did_you_mean, listed
from evalkit.runs import Item, Run, find_runs

MARKED = ("correct", "wrong", "unanswered")  # the outcomes that say something about the model
LEVEL = 0.05


def find_run(name: str | Path, out: Path) -> Run:
    """The MSQA run in a folder, or the one under `out` or in the sample whose name is or holds `name`."""
    folder = Path(name).expanduser()
    if (folder / "manifest.json").is_file():
        found = [Run.open(folder)]
    else:
        own, shipped = find_runs(out, sample=False), find_runs(out)
        found = [run for run in shipped if run.name == str(name)]
        for runs in (own, shipped):
            found = found or [run for run in runs if str(name).lower() in run.name]
        if not found:
            hint = did_you_mean(str(name), (run.name for run in shipped)) or " `evalkit runs` lists them."
            raise InputError(f"{str(name)!r} is no run folder, and names no run under {out}.{hint}")
    if len(found) > 1:
        raise InputError(f"{str(name)!r} fits {len(found)} runs: {listed(run.name for run in found)}")
    if not found[0].manifest["task"].startswith("msqa"):
        raise InputError(f"{found[0].name} is a run of {found[0].manifest['task']}, and this command is for MSQA")
    return found[0]


def read_marks(run: Run) -> Iterator[Item]:
    """The items, one at a time. Shifted judgments are on their own records, and lost ones are unjudged."""
    for item in run.read_items():
        if "repaired_outcome" in item:
            item |= {name: item[f"repaired_{name}"] for name in ("judgment", "outcome", "reason")}
        yield item


def repaired_note(*runs: Run) -> str:
    """The flags of runs whose marks came from `read_marks`."""
    flags = []
    for run in runs:
        if repaired := run.manifest["summary"].get("repaired"):
            flags += [flag for flag in run.manifest["flags"] if not flag.endswith(("misaligned", "unjudged"))]
            flags.append(f"judgments put back, {repaired['lost']:,} lost")
        else:
            flags += run.manifest["flags"]
    return "; ".join(dict.fromkeys(flags))


def shortened(text: str, most: int = 160) -> str:
    """One line with both ends of a text, since a verdict stands at either."""
    line = " ".join((text if len(text) < 20 * most else f"{text[: 2 * most]} {text[-2 * most :]}").split())
    return line if len(line) <= most else f"{line[: most // 2]} … {line[-most // 2 + 3 :]}"
