import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

from evalkit.chemo.checks import check, opsin, opsin_available
from evalkit.chemo.checks.molecule import molecular_formula, parse_structure

MENTHOL = "CC(C)[C@@H]1CC[C@@H](C)C[C@H]1O"
CARBONYL = "Br[Mn]([C-]#[O+])([C-]#[O+])([C-]#[O+])([C-]#[O+])[C-]#[O+]"
needs_opsin = pytest.mark.skipif(not opsin_available(), reason="needs the optional OPSIN (py2opsin and Java)")


def status(reply, smiles, **more):
    return check(reply, {"kind": "structure", "smiles": smiles, **more}).status


@pytest.mark.parametrize(
    ("reply", "smiles"),
    [
        ("**CCO**", "CCO"),
        ("*CCO*", "CCO"),
        ('"CCO".', "CCO"),
        ("'CCO'", "CCO"),
        ("SMILES:CCO", "CCO"),
        ("B: CCO", "CCO"),
        ("B = CCO", "CCO"),
        ("Compound B is ethanol (CCO).", "CCO"),
        ("CCO (ethanol, C2H6O)", "CCO"),
        ("Answer:\n```smiles\nCCO\n```", "CCO"),
        ("| B | `CCO` | ethanol |", "CCO"),
        (r"\boxed{\text{CC\#N}}", "CC#N"),
        (r"$\mathrm{CC(=O)O}$", "CC(=O)O"),
        (r"\(\texttt{CC(=O)O}\)", "CC(=O)O"),
        (r"C/C=C\\C", r"C/C=C\C"),
        (r"\texttt{C/C=C\textbackslash{}C}", r"C/C=C\C"),
        (r"F/C=C\[Si](C)(C)C", r"F/C=C\[Si](C)(C)C"),
        ("CC(=O)[O−]", "CC(=O)[O-]"),
        ("[START_SMILES]CCO[END_SMILES]", "CCO"),
        ("<smiles>CCO</smiles>", "CCO"),
        ("[H]OC([H])([H])C", "CCO"),
        ("[CH3:1][CH2:2]O", "CCO"),
        ("C", "C"),
        ("CO", "CO"),
        ("The product is CO.", "CO"),
        ("The product is methanol, `CO`.", "CO"),
        ("I think it is CCO.", "CCO"),
        ("Answer: `CCO` (or `OCC`)", "CCO"),
        ("Answer: `CCO`, InChI=1S/C2H6O/c1-2-3/h3H,2H2,1H3", "CCO"),
        ("Answer: `CCC=O`, not `CCCO`", "CCC=O"),
        ("Answer: CCC=O, formed from CCCO", "CCC=O"),
        ("Answer: CCC=O, with a C=O group at C1", "CCC=O"),
        ("CCO—ethanol", "CCO"),
        ("C[C@H](O)CC or its enantiomer", "C[C@H](O)CC"),
        ("Hydrolysis of `CC(=O)OC` with water leads to `CC(=O)O`.", "CC(=O)O"),
        ("CCCO>>CCC=O", "CCC=O"),
        ("CCCO -> CCC=O", "CCC=O"),
        ("The reactant is `CCCO`. It loses H2 by an SN2-like step. The product is `CCC=O`.", "CCC=O"),
        ("CC(C)(C)[Si](C)(C)OCc1ccccc1", "[Ph]CO[TBS]"),
        ("PhC(=O)OEt", "CCOC(=O)c1ccccc1"),
        ("C[C@@H](O)Ph", "C[C@@H](O)c1ccccc1"),
        ("Ph[C@@H](O)C", "c1ccccc1[C@@H](O)C"),
        ("Ph/C=C/C", "c1ccccc1/C=C/C"),
        ("RC(=O)O", "*C(=O)O"),
        ("[*:1]C(=O)O", "[R]C(=O)O"),
        ("*CC*", "*CC*"),
        ("[2*]OC(=O)[*:1]", "[R1]C(=O)O[R2]"),
        ("R2OC(=O)R1", "[R1]C(=O)O[R2]"),
        # Other drawings of one compound
        ("Cl[Pt]1(Cl)n2ccccc2-c2ccccn12", "Cl[Pt]1(Cl)<-n2ccccc2-c2ccccn->12"),
        ("Cl[Pt-2]1(Cl)[N+]2=CC=CC=C2C2=CC=CC=[N+]12", "Cl[Pt]1(Cl)<-n2ccccc2-c2ccccn->12"),
        ("CC(=O)O[Na]", "[Na+].CC([O-])=O"),
        ("C[S+](C)[O-]", "CS(C)=O"),
        ("CN(=O)=O", "C[N+](=O)[O-]"),
        ("C=C[CH+]C", "[CH2+]C=CC"),
        ("[CH2-]C(=O)[C@H](O)CC", "C=C([O-])[C@H](O)CC"),
        ("CN1[C]SC=C1C", "C[n+]1[c-]scc1C"),
        ("Br[Mn](C#O)(C#O)(C#O)(C#O)C#O", CARBONYL),
    ],
)
def test_correct(reply, smiles):
    assert status(reply, smiles) == "correct"


@pytest.mark.parametrize(
    "reply",
    [
        "CCO or CCC",
        "`CCO` or CCC",
        "`CCC`, `CCO`",
        "`CCC`\n`CCO`",
        "CCO or C1CC(",
        "CCO or CO",
        "CCO CCC",
        "CCO N",
        "CCO or propanol",
        "the acetate ester of CCO",
        "an isomer of CCO",
        "not CCO",
        "It is not `CCO`.",
        "Oxidising `CCO` gives an aldehyde.",
        "It is made from CCO.",
        "A is `CCC`. B is `CCO`.",
        "CCO)(",
        "C(C)(C)(C)(C)C",
        "N/A",
        "No",
        "none",
        "I don't know.",
        "???",
    ],
)
def test_unreadable(reply, monkeypatch):
    monkeypatch.setenv("EVALKIT_OPSIN", "0")
    assert status(reply, "CCO") == "unreadable"


@pytest.mark.parametrize(
    ("reply", "smiles", "options", "expected"),
    [
        ("CC(C)[C@H]1CC[C@H](C)C[C@@H]1O", MENTHOL, {}, "wrong"),
        ("CC(C)[C@H]1CC[C@H](C)C[C@@H]1O", MENTHOL, {"stereo": "relative"}, "correct"),
        (f"CC(C)[C@H]1CC[C@H](C)C[C@@H]1O.{MENTHOL}", MENTHOL, {"stereo": "relative"}, "correct"),
        (f"CC(C)[C@H]1CC[C@H](C)C[C@@H]1O.{MENTHOL}", MENTHOL, {}, "wrong"),
        ("CC(C)[C@@H]1CC[C@@H](C)C[C@@H]1O", MENTHOL, {"stereo": "relative"}, "wrong"),
        ("CC(C)[C@@H]1CC[C@@H](C)CC1O", MENTHOL, {}, "wrong"),
        (MENTHOL, "CC(C)[C@@H]1CC[C@@H](C)CC1O", {}, "wrong"),
        (MENTHOL, "CC(C)[C@@H]1CC[C@@H](C)CC1O", {"extra_stereo": True}, "correct"),
        (MENTHOL, "CC(C)[C@H]1CC[C@@H](C)CC1O", {"extra_stereo": True}, "wrong"),
        ("C[C@H]1CC[C@H](C)CC1", "C[C@H]1CC[C@@H](C)CC1", {"stereo": "relative"}, "wrong"),
        ("OC[C@H](O)C=O", "OC[C@@H](O)C=O", {"tautomers": True}, "wrong"),
        ("CC[C@H](C)c1cccc(O)n1", "CC[C@H](C)c1cccc(=O)[nH]1", {"tautomers": True}, "correct"),
        ("CC[C@@H](C)c1cccc(O)n1", "CC[C@H](C)c1cccc(=O)[nH]1", {"tautomers": True}, "wrong"),
        ("CC(=O)/C=C(C)\\O", "CC(=O)CC(C)=O", {"tautomers": True}, "correct"),
        ("CC(=O)CC(C)=O", "CC(=O)/C=C(C)\\O", {"tautomers": True}, "correct"),
        ("C[C@H]([NH3+])C(=O)[O-]", "C[C@H](N)C(=O)O", {"salts": "parent"}, "correct"),
        ("CC=CC", "C=CCC", {"tautomers": True}, "wrong"),
        ("[2H]CCO", "CCO", {}, "wrong"),
        ("[Fe+3].[Cu+]", "[Fe+2].[Cu+2]", {}, "wrong"),
        ("CC[CH2+]", "C[CH+]C", {}, "wrong"),
        ("C[N+](C)(C)C.[I-]", "C[N+](C)(C)C", {}, "wrong"),
        ("C[N+](C)(C)C.[I-]", "C[N+](C)(C)C", {"salts": "ion"}, "correct"),
        ("CC(=O)O", "CC(=O)[O-].[Na+]", {"salts": "ion"}, "wrong"),
        ("CC(=O)O", "CC(=O)[O-].[Na+]", {"salts": "parent"}, "correct"),
        ("CCN.Cl", "CCN", {"salts": "parent"}, "correct"),
        ("CCN.CCO", "CCN", {"salts": "parent"}, "wrong"),
        ("[K+].[Cl-]", "[Na+].[Cl-]", {"salts": "parent"}, "wrong"),
        ("[R1]OC(=O)[R2]", "[R1]C(=O)O[R2]", {}, "wrong"),
        ("CC(=O)O", "*C(=O)O", {}, "wrong"),
        ("CCCC(=O)O", "[R]C(=O)O", {"groups": {"R": "*CCC"}}, "correct"),
        ("RC(=O)O", "CCCC(=O)O", {"groups": {"R": "*CCC"}}, "correct"),
        ("CCC(C)C", "CC(C)(C)C", {"formula_only": True}, "correct"),
        ("C₅H₁₂", "CC(C)(C)C", {"formula_only": True}, "correct"),
        ("C5H10", "CC(C)(C)C", {"formula_only": True}, "wrong"),
        ("C[C+](C)C", "C[C](C)C", {"formula_only": True}, "wrong"),
    ],
)
def test_tiers(reply, smiles, options, expected):
    assert status(reply, smiles, **options) == expected


MOLECULES = [
    MENTHOL,
    "C/C=C/[C@H](O)/C=C\\C",
    "C[C@H](N)C(=O)O",
    "O[C@H]1CC[C@@H](Cl)CC1",
    "C[C@@]12CC[C@@H](C1)C(C)(C)C2=O",
]


@given(st.sampled_from(MOLECULES), st.integers(1, 10**6), st.booleans(), st.booleans())
def test_any_smiles_of_one_molecule_earns_the_same_mark(smiles, seed, tautomers, extra_stereo):
    inverted = [re.sub("@@?", lambda tag: "@" * (3 - len(tag[0])), smiles, count=count) for count in (0, 1)]
    for isomer in map(Chem.MolFromSmiles, [smiles, *inverted, smiles.replace("/", "\\", 1)]):
        (spelling,) = Chem.MolToRandomSmilesVect(isomer, 1, randomSeed=seed)
        expected = "correct" if Chem.MolToInchi(isomer) == Chem.MolToInchi(Chem.MolFromSmiles(smiles)) else "wrong"
        assert status(spelling, smiles, tautomers=tautomers, extra_stereo=extra_stereo) == expected
        assert status(spelling, smiles, stereo="ignore") == "correct"


@given(st.integers(1, 10**6))
def test_stereochemistry_is_compared_across_resonance_forms(seed):
    enolate = "C=C([O-])C[C@H](O)/C=C/C"
    for carbanion, expected in [
        ("[C@H](O)/C=C/C", "correct"),
        ("[C@@H](O)/C=C/C", "wrong"),
        ("[C@H](O)/C=C\\C", "wrong"),
    ]:
        (spelling,) = Chem.MolToRandomSmilesVect(Chem.MolFromSmiles("[CH2-]C(=O)C" + carbanion), 1, randomSeed=seed)
        assert status(spelling, enolate) == expected


@pytest.mark.parametrize("smiles", ["CC(N)=O", "O=c1cccc[nH]1", "Cc1c[nH]cn1", "CC(=O)N[C@@H](C)C(=O)O", MENTHOL])
def test_an_inchi_earns_what_the_smiles_does(smiles):
    inchi = Chem.MolToInchi(Chem.MolFromSmiles(smiles))
    assert status(inchi, smiles) == status(f"`{smiles}`, `{inchi}`", smiles) == "correct"
    if "@" in smiles:
        assert status(inchi, smiles.replace("@@", "@", 1)) == "wrong"


@pytest.mark.parametrize("reply", ["C" * 1001, "C1CC1" * 150, "InChI=1S/9999CH4/h9999*1H4"])
def test_a_huge_structure_is_refused(reply):
    assert "more than 1,000 atoms" in check(reply, {"kind": "structure", "smiles": "C"}).reason


def test_molecular_formula():
    assert str(molecular_formula(parse_structure("[R]C(=O)[O-]"))) == "CO2R^-"
    assert parse_structure("C1CC") is None


@pytest.mark.parametrize(
    "reply", ["ethanol", "2-methylbutane", "propan-1-ol", "acetic acid", "CH3CH2OH", "the ketone with a C8 methyl"]
)
def test_without_opsin_a_name_is_undecided(reply, monkeypatch):
    monkeypatch.setenv("EVALKIT_OPSIN", "0")
    result = check(reply, {"kind": "structure", "smiles": "CCO"})
    assert (result.status, result.undecided, opsin_available()) == ("unreadable", True, False)


@pytest.mark.parametrize("reply", ["none", "I cannot determine the alkene.", "C1CC(", "N/A", "...", "unknown", "C5H12"])
def test_no_answer_is_not_undecided(reply):
    assert not check(reply, {"kind": "structure", "smiles": "CCO"}).undecided


@needs_opsin
@pytest.mark.parametrize(
    ("reply", "smiles", "expected"),
    [
        ("2-methylbutane", "CCC(C)C", "correct"),
        ("**Compound 6:** 2,2-dimethylpropane (neopentane).", "CC(C)(C)C", "correct"),
        ("The product is (2*R*)-butan-2-ol.", "C[C@@H](O)CC", "correct"),
        ("A ketone with four carbons.\n- **IUPAC name:** butan-2-one.", "CCC(C)=O", "correct"),
        ("(2S)-butan-2-ol", "C[C@@H](O)CC", "wrong"),
        ("α-pinene", "CC1=CCC2CC1C2(C)C", "correct"),
        ("pentane or 2-methylbutane", "CCC(C)C", "unreadable"),
        ("It is not ethanol", "CCO", "unreadable"),
        ("a secondary alcohol", "CC(C)O", "unreadable"),
    ],
)
def test_names(reply, smiles, expected):
    assert status(reply, smiles) == expected


@needs_opsin
def test_opsin_starts_again_after_it_died():
    assert opsin.resolve("methane") == "C"
    opsin._process().kill()
    opsin._process().wait()
    assert [opsin.resolve("ethane"), opsin.resolve("ethane")] == [None, "CC"]
