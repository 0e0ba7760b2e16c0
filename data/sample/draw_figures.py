"""Draws the practice exam's figures: `python data/sample/draw_figures.py [FOLDER]`.

It also writes drawn_molecules.json, the truth that OCSR is measured against. That file stays outside the exam's
folder, because guidance must come from the images alone.
"""

import io
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

from evalkit.files import write_json

MOLECULES = {
    "first-scheme": {"1": "CC1=CCCCC1"},
    "second-scheme": {"2": "O[C@@H]1CCCC[C@H]1c1ccccc1"},
    "phenols": {"A": "N#Cc1ccc(O)cc1", "B": "Cc1ccc(O)cc1", "C": "O=[N+]([O-])c1ccc(O)cc1", "D": "Oc1cccc(Cl)c1"},
    "ligands": {"L1": "c1cnc2c(c1)ccc1cccnc12", "L2": "c1ccc(-c2cccc(-c3ccccn3)n2)nc1", "L3": "NCCN"},
    "isomers": {
        "A": "COC(=O)Cc1ccccc1",
        "B": "CCOC(=O)c1ccccc1",
        "C": "CC(=O)OCc1ccccc1",
        "D": "COc1ccc(C(C)=O)cc1",
    },
    "rearrangement": {"3": "OC1(C2(O)CCCC2)CCCC1", "4": "O=C1CCCCC12CCCC2"},
}
PLATEAUS = {"A": 100.0, "B": 80.3, "C": 43.9, "D": 41.0}  # percent of the starting mass
STEP_TEMPERATURES = (170, 320, 910)  # °C
FADING = {0: 80.0, 250: 53.3, 500: 40.0, 1000: 26.7, 1500: 20.0, 2000: 16.0}  # s: mmol/L
URANIUM_SPECIES = ("UO_2^{2+}", "UO_2^{+}", "U^{4+}", "U^{3+}", "U")
URANIUM_POTENTIALS = (0.09, 0.45, -0.55, -1.65)  # V

DPI = 100
BOND_PIXELS = 34


def canvas(width: int, height: int) -> Axes:
    """Blank axes that count in pixels."""
    axes = Figure(figsize=(width / DPI, height / DPI), dpi=DPI).add_axes((0, 0, 1, 1))
    axes.set(xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    return axes


def label(axes: Axes, x: float, y: float, text: str) -> None:
    axes.text(x, y, text, ha="center", va="center", fontsize=17, fontweight="bold")


def molecule(axes: Axes, x: int, y: int, figure: str, name: str) -> None:
    """One molecule, centred on (x, y), with its name below."""
    drawer = rdMolDraw2D.MolDraw2DCairo(-1, -1)
    options = drawer.drawOptions()
    options.useBWAtomPalette()
    options.scalingFactor = BOND_PIXELS / 1.5
    options.baseFontSize = 0.8
    rdMolDraw2D.PrepareAndDrawMolecule(drawer, Chem.MolFromSmiles(MOLECULES[figure][name]))
    drawer.FinishDrawing()
    image = Image.open(io.BytesIO(drawer.GetDrawingText())).convert("RGB")
    left, bottom = x - image.width // 2, y - image.height // 2
    extent = (left, left + image.width, bottom, bottom + image.height)
    axes.imshow(image, extent=extent, interpolation="none", label=name)
    label(axes, x, y - 90, name)


def arrow(axes: Axes, start: float, end: float, y: float, above: str, below: str = "") -> None:
    axes.annotate("", (end, y), (start, y), arrowprops={"arrowstyle": "-|>", "color": "black", "linewidth": 1.4})
    axes.text((start + end) / 2, y + 10, above, ha="center", va="bottom", fontsize=13)
    axes.text((start + end) / 2, y - 10, below, ha="center", va="top", fontsize=13)


def gallery(figure: str, spacing: int = 260) -> Axes:
    names = MOLECULES[figure]
    axes = canvas(spacing * len(names), 220)
    for place, name in enumerate(names):
        molecule(axes, spacing * place + spacing // 2, 125, figure, name)
    return axes


def first_scheme() -> Axes:
    axes = canvas(900, 220)
    molecule(axes, 90, 125, "first-scheme", "1")
    arrow(axes, 190, 400, 125, "1. BH$_3$·THF", "2. H$_2$O$_2$, NaOH")
    arrow(axes, 480, 610, 125, "PCC", "CH$_2$Cl$_2$")
    arrow(axes, 690, 820, 125, "mCPBA", "CH$_2$Cl$_2$")
    for x, name in ((440, "A"), (650, "B"), (860, "C")):
        label(axes, x, 125, name)
    return axes


def second_scheme() -> Axes:
    axes = canvas(600, 240)
    molecule(axes, 130, 130, "second-scheme", "2")
    arrow(axes, 280, 500, 130, "1. MsCl, Et$_3$N", "2. NaN$_3$, DMF\n3. H$_2$, Pd/C")
    label(axes, 545, 130, "F")
    return axes


def rearrangement() -> Axes:
    axes = canvas(680, 220)
    molecule(axes, 125, 125, "rearrangement", "3")
    arrow(axes, 270, 420, 125, "H$_2$SO$_4$", "− H$_2$O")
    molecule(axes, 550, 125, "rearrangement", "4")
    return axes


def thermogram() -> Axes:
    axes = Figure(figsize=(6.4, 4), dpi=DPI, layout="constrained").add_subplot()
    temperature = np.linspace(25, 1100, 600)
    mass = np.full_like(temperature, 100)
    for (before, after), step in zip(pairwise(PLATEAUS.values()), STEP_TEMPERATURES, strict=True):
        mass -= (before - after) / (1 + np.exp((step - temperature) / 7))
    axes.plot(temperature, mass, color="black")
    for x, (name, percent) in zip((30, 200, 550, 940), PLATEAUS.items(), strict=True):
        axes.text(x, percent + 2, f"{name}: {percent:.1f}%", fontsize=12)
    axes.set(xlim=(0, 1130), ylim=(30, 110))
    axes.set_xlabel("Temperature / °C", fontsize=12)
    axes.set_ylabel("Mass / % of starting mass", fontsize=12)
    return axes


def fading() -> Axes:
    axes = canvas(760, 120)
    rows = [["t / s", *map(str, FADING)], ["[X] / mmol L$^{-1}$", *(f"{value:.1f}" for value in FADING.values())]]
    table = axes.table(rows, cellLoc="center", colWidths=[2.3] + [1] * len(FADING), bbox=(0.02, 0.1, 0.96, 0.8))
    table.auto_set_font_size(False)
    table.set_fontsize(14)
    return axes


def latimer() -> Axes:
    axes = canvas(900, 120)
    for place, species in enumerate(URANIUM_SPECIES):
        axes.text(60 + 200 * place, 50, rf"$\mathrm{{{species}}}$", ha="center", va="center", fontsize=17)
    for place, potential in enumerate(URANIUM_POTENTIALS):
        arrow(axes, 110 + 200 * place, 215 + 200 * place, 50, f"{potential:+.2f} V".replace("-", "−"))
    return axes


def drawn_molecules(figure: str, axes: Axes) -> list[dict[str, object]]:
    """Each molecule with its centre, in percent from the left and from the top."""
    width, height = axes.get_xlim()[1], axes.get_ylim()[1]
    molecules = []
    for image in axes.images:
        name, (left, right, bottom, top) = image.get_label(), image.get_extent()
        x, y = round(100 * ((left + right) // 2) / width), round(100 - 100 * ((bottom + top) // 2) / height)
        molecules.append({"label": name, "smiles": MOLECULES[figure][name], "x": x, "y": y})
    return molecules


def draw(folder: Path) -> None:
    figures = {
        "thermogram": thermogram(),
        "fading": fading(),
        "first-scheme": first_scheme(),
        "second-scheme": second_scheme(),
        "phenols": gallery("phenols"),
        "latimer": latimer(),
        "ligands": gallery("ligands", spacing=300),
        "isomers": gallery("isomers"),
        "rearrangement": rearrangement(),
    }
    (folder / "exam" / "figures").mkdir(parents=True, exist_ok=True)
    for name, axes in figures.items():
        drawing = FigureCanvasAgg(axes.figure)
        drawing.draw()
        image = Image.fromarray(np.asarray(drawing.buffer_rgba())).convert("L")
        image.save(folder / "exam" / "figures" / f"{name}.png", optimize=True)
    truth = {f"figures/{name}.png": drawn_molecules(name, axes) for name, axes in figures.items()}
    write_json(folder / "drawn_molecules.json", {"format": 1, "figures": truth})


if __name__ == "__main__":
    draw(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
