"""Marking 14 models' answers to IChO 2025 by rule: `write FOLDER` generates them, and `mark FOLDER` is what is timed.

The replies are generated, not a model's: pages of working, and then an answer from the tests' sheet of right answers.
Each sheet spells its molecules its own way and gets some answers wrong, so that no cache of results can serve another.
"""

import json
import random
import re
import sys
from pathlib import Path

import evalkit

MODELS = 14
WORKING_CHARACTERS = (500, 5500)
WRONG = 0.3
RIGHT_ANSWERS = Path(__file__).resolve().parents[1] / "tests" / "chemo" / "icho2025" / "right_answers.yaml"
_WORKING = (
    "From the mass balance, $n = m/M = {a:.3f}/{b:.1f}$ mol, which we carry into the next step.",
    "**Step {n}.** The base removes the more acidic proton, and the enolate then adds to the less hindered face.",
    "\n\n$$K = \\frac{{[\\mathrm{{H^+}}][\\mathrm{{A^-}}]}}{{[\\mathrm{{HA}}]}} = {a:.2f} \\times 10^{{-{n}}}$$\n\n",
    "A loss of {b:.1f}% would fit {n} H2O per formula unit, but CO2 or NH3 cannot be ruled out yet.",
    "\n- At {b:.0f} K the rate constant is {a:.2f} s^-1, so the first step is not rate-determining.\n",
    "The fragment `CC(=O)OC` accounts for the singlet at {a:.2f} ppm, and leaves {n} degrees of unsaturation.",
)


def write(folder: Path) -> None:
    from evalkit.yamlfile import read_yaml

    forms = read_yaml(RIGHT_ANSWERS)
    for model in range(MODELS):
        draw = random.Random(model)
        rows = [{"id": part, "response": _reply(form, draw)} for part, form in forms.items()]
        (folder / f"model-{model}.json").write_text(json.dumps(rows))


def _reply(form: str, draw: random.Random) -> str:
    """Working and a final answer in free text, as in answers made elsewhere, which follow no form of ours."""
    working, length = "", draw.randint(*WORKING_CHARACTERS)
    while len(working) < length:
        working += (
            draw.choice(_WORKING).format(a=draw.uniform(1, 9), b=draw.uniform(10, 400), n=draw.randint(2, 9)) + " "
        )
    entries = [line.split(": ", 1) for line in form.splitlines()]
    answers = [f"- **{name}**: {_varied(answer, draw)}" for name, answer in entries]
    return f"{working}\n\n**Final answer:**\n\n" + "\n".join(answers)


def _varied(answer: str, draw: random.Random) -> str:
    from rdkit import Chem, rdBase

    wrong = draw.random() < WRONG
    with rdBase.BlockLogs():
        molecule = Chem.MolFromSmiles(answer) if len(answer) > 8 and " " not in answer else None
        if molecule and wrong:
            molecule = Chem.MolFromSmiles(answer.replace("C", "CC", 1)) or molecule
    if molecule:
        return Chem.MolToRandomSmilesVect(molecule, 1, randomSeed=draw.randrange(1, 2**31))[0]
    return (
        re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]) * draw.uniform(2, 3):.3f}", answer) if wrong else answer
    )


def mark(folder: Path) -> None:
    sheets = sorted(folder.glob("model-*.json"))
    runs = [evalkit.chemo.score(sheet, dataset="icho2025") for sheet in sheets]
    scores = [run.summary["score"] for run in runs]
    if len(runs) != MODELS or not all(0 < score < 100 for score in scores):
        sys.exit(f"The sheets were not marked as expected: {scores}")
    replies, megabytes = sum(len(run.items) for run in runs), sum(sheet.stat().st_size for sheet in sheets) / 1e6
    print(f"{replies} generated replies, {megabytes:.1f} MB, scoring {min(scores):.0f} to {max(scores):.0f}")


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("write", "mark"):
        sys.exit(__doc__)
    {"write": write, "mark": mark}[sys.argv[1]](Path(sys.argv[2]))
