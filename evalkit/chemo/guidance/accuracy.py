"""How well the practice exam's molecules were read. Only this module sees what was really drawn."""

import textwrap
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from rdkit.Chem import Draw

from evalkit.chemo.guidance.content import Drawn, Reading, Sighting
from evalkit.chemo.guidance.merge import pair
from evalkit.chemo.guidance.molecules import AGREE, DISAGREE, STEREO_DIFFERS, compare, parse
from evalkit.chemo.guidance.storage import guidance_path, read_guidance
from evalkit.chemo.images import flattened
from evalkit.files import read_json
from evalkit.paths import SAMPLE
from evalkit.plots import new_figure
from evalkit.stats.intervals import percent

_OUTCOMES = {AGREE: "exact", STEREO_DIFFERS: "wrong stereochemistry", DISAGREE: "wrong"}
_OF_DRAWN = [*_OUTCOMES.values(), "dropped", "missed"]
_OF_NOTHING = ["invented and kept", "invented and dropped"]
_SHARES = ["accuracy", "ci_low", "ci_high"]


def ocsr_readings(sample: Path = SAMPLE) -> pd.DataFrame:
    """A row per reader and drawn molecule, and per reading where none is drawn. Corrections play no part."""
    rows = []
    for figure, molecules in read_json(sample / "drawn_molecules.json")["figures"].items():
        guidance = read_guidance(guidance_path(sample / "exam", figure))
        for reading in guidance.readings if guidance else []:
            outcomes = _outcomes([Drawn(**molecule) for molecule in molecules], reading)
            rows += [{"reader": reading.reader, "figure": figure, **outcome} for outcome in outcomes]
    return pd.DataFrame(rows, columns=["reader", "figure", "label", "drawn", "read", "outcome", "remark"])


def ocsr_accuracy(readings: pd.DataFrame) -> pd.DataFrame:
    """A row per reader: the molecules drawn, the share read exactly, and the count of each outcome."""
    rows = []
    for reader, outcomes in readings.groupby("reader")["outcome"]:
        counts = {outcome: int((outcomes == outcome).sum()) for outcome in _OF_DRAWN + _OF_NOTHING}
        drawn = sum(counts[outcome] for outcome in _OF_DRAWN)
        shares = percent(counts["exact"], drawn, "accuracy")
        percents = {name: round(value, 1) for name, value in shares.items() if value is not None}
        rows.append({"reader": reader, "drawn": drawn, **percents, **counts, "origin": "sample"})
    return pd.DataFrame(rows, columns=["reader", "drawn", *_SHARES, *_OF_DRAWN, *_OF_NOTHING, "origin"])


def side_by_side(readings: pd.DataFrame, sample: Path = SAMPLE) -> Figure:
    """Each figure of the exam, beside the molecules that one reader saw in it."""
    images = {file: flattened(sample / "exam" / file) for file in read_json(sample / "drawn_molecules.json")["figures"]}
    columns = max(readings.groupby("figure").size(), default=1)
    title, widths = "The practice exam's figures, and the molecules read in them", [4] + [1] * columns
    page, grid = new_figure(
        title, 1.15 * len(images), rows=len(images), columns=1 + columns, width_ratios=widths, squeeze=False
    )
    for axes in grid.flat:
        axes.set_axis_off()
    for (file, image), (original, *cells) in zip(images.items(), grid, strict=True):
        original.imshow(image)
        original.set_title(Path(file).name, fontsize=8)
        for axes, row in zip(cells, readings[readings["figure"] == file].itertuples(), strict=False):
            _show(axes, row)
        if file not in set(readings["figure"]):
            cells[0].text(0.5, 0.5, "no molecule\ndrawn or read", ha="center", va="center", fontsize=7)
    return page


def _outcomes(drawn: list[Drawn], reading: Reading) -> list[dict[str, str]]:
    partners = pair(drawn, [[sighting] for sighting in reading.molecules], reading.aspect)
    seen = {number: reading.molecules[partner] for number, partner in partners.items()}
    invented = [sighting for number, sighting in enumerate(reading.molecules) if number not in partners.values()]
    return [_row(truth, seen.get(n)) for n, truth in enumerate(drawn)] + [_row(Drawn(), s) for s in invented]


def _row(truth: Drawn, sighting: Sighting | None) -> dict[str, str]:
    if sighting is None:
        sighting, outcome = Sighting(), "missed"
    elif not truth.smiles:
        outcome = _OF_NOTHING[bool(sighting.dropped)]
    else:
        outcome = "dropped" if sighting.dropped else _OUTCOMES[compare(truth.smiles, sighting.smiles)]
    remark = sighting.dropped or sighting.flag
    return {"label": truth.label, "drawn": truth.smiles, "read": sighting.smiles, "outcome": outcome, "remark": remark}


def _show(axes: Any, row: Any) -> None:
    title = f"{row.label}: {row.outcome}" if row.label else row.outcome
    axes.set_title(textwrap.fill(title, 16), fontsize=8, fontweight="normal" if row.outcome == "exact" else "bold")
    if row.read and not row.outcome.endswith("dropped"):
        axes.imshow(Draw.MolToImage(parse(row.read), size=(260, 200)))
    else:
        axes.text(0.5, 0.5, textwrap.fill(row.remark, 16), ha="center", va="center", fontsize=7)
