"""How often the checks agree with the verdicts that other benchmarks gave to real model replies.

    python benchmarks/agreement.py FOLDER [--list]

FOLDER holds smiles.jsonl, numeric.jsonl and choice.jsonl. docs/checks.md describes the rows and the method.
"""

import argparse
import json
import os
import time
from pathlib import Path

from evalkit.chemo.checks import check

LINE = "{:8} {:>5} {:>6} {:>7} {:>18} {:>12} {:>8}"
FILES = {"SMILES": "smiles.jsonl", "numbers": "numeric.jsonl", "choices": "choice.jsonl"}


def key_of(row: dict) -> dict:
    if "options" in row:
        return {"kind": "choice", "options": row["options"], "correct": row["gold"]}
    if "tolerance" in row:
        tolerances = {f"{name}_tol": size for name, size in row["tolerance"].items()}
        return {"kind": "number", "value": row["gold"], "unit": row["unit"], **tolerances}
    return {"kind": "structure", "smiles": row["gold"], "stereo": "ignore"}


def firm_rows(path: Path) -> list[dict]:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]
    return [row for row in rows if row["flag"] is None and row.get("clean_tag") is not False]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--list", action="store_true", help="show each disagreement")
    arguments = parser.parse_args()
    os.environ["EVALKIT_OPSIN"] = "0"
    print(LINE.format("kind", "rows", "agree", "share", "only ours correct", "only theirs", "seconds"))
    for kind, name in FILES.items():
        rows, start = firm_rows(arguments.folder / name), time.perf_counter()
        results = [(row, check(row["response"], key_of(row))) for row in rows]
        seconds = time.perf_counter() - start
        differing = [(row, result) for row, result in results if (result.status == "correct") != row["expected"]]
        agree, theirs = len(rows) - len(differing), sum(row["expected"] for row, _ in differing)
        share, ours = f"{agree / len(rows):.1%}", len(differing) - theirs
        print(LINE.format(kind, len(rows), agree, share, ours, theirs, f"{seconds:.1f}"))
        for row, result in differing if arguments.list else []:
            print(f"  {row['id']}: {result.status}. {result.reason}")


if __name__ == "__main__":
    main()
