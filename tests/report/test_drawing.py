import re
from xml.etree import ElementTree

import pytest
from rdkit import Chem

from evalkit.chemo import load_exam
from evalkit.chemo import mark as mark_exam
from evalkit.chemo.drawing import Highlight, draw, draw_pair
from evalkit.chemo.marks import Deduction, Mark, OpenLine
from evalkit.chemo.marksheet import marks_html
from evalkit.paths import SAMPLE


def symbols(drawing, indexes):
    mol = Chem.MolFromSmiles(drawing.smiles)
    return "".join(sorted(mol.GetAtomWithIdx(index).GetSymbol() for index in indexes))


@pytest.mark.parametrize(
    ("answer", "key", "in_answer", "in_key"),
    [
        ("Cc1ccccc1Cl", "Cc1ccccc1", "Cl", ""),
        ("c1ccncc1", "c1ccccc1", "N", "C"),
        ("CC(=O)O", "CC(=O)OC", "", "C"),
        ("O=C1CCCCC1", "[OH+]=C1CCCCC1", "O", "O"),
        ("CC1CCCCOC1=O", "CC1CCCCC(=O)O1", "C", "C"),
        ("C[13CH2]O", "CCO", "C", "C"),
        ("CC(=O)[O-].[Na+]", "CC(=O)O", "NaO", "O"),
        ("O", "[Na+].[Cl-]", "O", "ClNa"),
    ],
)
def test_only_the_atoms_that_differ_are_highlighted(answer, key, in_answer, in_key):
    pair = draw_pair(answer, key)
    assert symbols(pair.answer, pair.answer.highlight.atoms) == in_answer
    assert symbols(pair.key, pair.key.highlight.atoms) == in_key
    assert pair.legend.startswith("Orange") and "Blue" not in pair.legend


def test_a_tautomer_differs_in_bonds_alone():
    pair = draw_pair("CC(O)=C", "CC(C)=O")
    assert pair.answer.highlight == Highlight(bonds=frozenset({1, 2}))


@pytest.mark.parametrize(
    ("answer", "key", "centres"),
    [
        ("C[C@H](N)C(=O)O", "C[C@@H](N)C(=O)O", {1}),
        ("CC(N)C(=O)O", "C[C@@H](N)C(=O)O", {1}),
        ("C[C@@H]1CCCC[C@@H]1O", "C[C@@H]1CCCC[C@H]1O", {6}),
        ("C[C@H]1CCCC[C@@H]1O", "C[C@@H]1CCCC[C@H]1O", {1, 6}),
        ("C[C@@H]1CCCC[C@@H]1OC(C)=O", "C[C@@H]1CCCC[C@H]1O", {6}),
        ("N[C@@H](CS)C(=O)O", "N[C@@H](CO)C(=O)O", set()),  # R against S, yet the same in space
    ],
)
def test_the_stereocentres_that_differ_are_highlighted(answer, key, centres):
    pair = draw_pair(answer, key)
    assert pair.answer.highlight.stereo_atoms == centres
    assert len(pair.key.highlight.stereo_atoms) == len(centres)
    assert ("#99CEF4" in pair.answer.svg) == bool(centres)


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ("OC(=O)[C@H](C)N", "N[C@@H](C)C(=O)O"),
        ("C[C@H](O)[C@H](O)C", "C[C@@H](O)[C@@H](O)C"),  # one meso compound
        ("C1=CC=CC=C1O", "Oc1ccccc1"),
        ("[1*]C(=O)O", "OC(=O)[R1]"),
    ],
)
def test_one_molecule_in_two_spellings_shows_no_difference(answer, key):
    pair = draw_pair(answer, key)
    assert pair.answer.highlight == pair.key.highlight == Highlight()


def test_an_e_bond_is_not_drawn_as_the_keys_z_bond():
    def span(drawing):
        """From the first carbon to the fourth, in bond lengths."""
        ends = {}
        for bond, x1, y1, x2, y2 in re.findall(r"class='bond-(\d)[^>]*d='M (\S+),(\S+) L (\S+),(\S+)'", drawing.svg):
            ends[int(bond)] = complex(float(x1), float(y1)), complex(float(x2), float(y2))
        return abs(ends[0][0] - ends[2][1]) / abs(ends[0][0] - ends[0][1])

    pair = draw_pair("C/C=C/CC", "C/C=C\\CC")
    assert pair.answer.highlight == Highlight(stereo_bonds=frozenset({1}))
    assert (span(pair.answer), span(pair.key)) == pytest.approx((7**0.5, 2), abs=0.05)


@pytest.mark.parametrize(
    "text", [None, "", "C1CC", "C7H14O", "C |$<script>$|", "<svg onload=x>", "C" * 200, "C" * 2000]
)
def test_what_cannot_be_drawn_leaves_the_key_drawn(text):
    pair = draw_pair(text, "CCO")
    assert pair.answer is None
    assert pair.key == draw("CCO")


def test_a_drawing_holds_shapes_and_no_text():
    svg = ElementTree.fromstring(draw_pair("[R]C(=O)[O-]", "C[C@H](N)C(=O)O").answer.svg)
    assert {node.tag.rpartition("}")[2] for node in svg.iter()} <= {"svg", "rect", "path", "ellipse"}


def test_an_accepted_answer_is_not_highlighted():
    mark = Mark(name="A", kind="structure", status="correct", max_points=1, read="CC(O)=C", expected="CC(C)=O")
    assert "Orange" not in marks_html([mark])
    assert "Orange" in marks_html([mark.model_copy(update={"status": "wrong"})])


def test_every_text_of_a_mark_is_escaped():
    text = '"><script>x</script>'
    line = OpenLine(line=text, points=1, why=text, awarded=1, verdict=text)
    texts = dict.fromkeys(("name", "read", "expected", "reason"), text)
    mark = Mark(**texts, kind="structure", status="wrong", max_points=1, lines=[line])
    page = marks_html([mark, mark.model_copy(update={"deductions": [Deduction(points=1, reason=text)]})])
    assert "<script" not in page
    assert page.count("&lt;script&gt;") == 12


@pytest.mark.parametrize(
    ("replies", "part", "deductions"),
    [
        ("d(a): 5\nunpaired(a): 2\nd(b): 6\nunpaired(b): 0\nd(c): 8\nunpaired(c): 2", "6.1", ["0.5", "1.5"]),
        ("complex 1: chiral\ncomplex 2: chiral\ncomplex 3: achiral\ncomplex 4: chiral", "6.2", ["5"]),
    ],
)
def test_a_groups_deductions_are_shown_once(replies, part, deductions):
    marked = mark_exam(load_exam(SAMPLE / "exam"), {part: f"ANSWER FORM\n{replies}"})[part]
    assert re.findall(r"<b>−(\S+)</b>", marked._repr_html_()) == deductions
    assert sum(map(float, deductions)) == marked.max_points - marked.points
