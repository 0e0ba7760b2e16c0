import pytest

from evalkit.chemo.checks import check

ACIDS = {"A": "HCl", "B": "NaOH", "C": "NaCl", "D": "HNO3"}
GAPS = {"CdS": "CdS", "Si": "Si", "SiC": "SiC", "WO3": "WO3"}
CARBONS = {f"C{number}": f"carbon {number}" for number in range(1, 13)}
COLOURS = {"a": "270 nm", "b": "350 nm", "c": "510 nm"}
REAGENTS = {"1": "K2Cr2O7, H2SO4, H2O", "2": "MnO2", "3": "H2SO4"}


def picked(reply, options, **more):
    return check(reply, {"kind": "choice", "options": options, "correct": [], **more}).value


@pytest.mark.parametrize(
    ("reply", "options", "labels"),
    [
        ("b", ACIDS, "B"),
        ("(b)", ACIDS, "B"),
        ("Answer: option (b), the base", ACIDS, "B"),
        ("**B.** NaOH", ACIDS, "B"),
        (r"\boxed{\textbf{(B)}\ \text{NaOH}}", ACIDS, "B"),
        ("Answer: A\nD", ACIDS, "A D"),
        ("Answer: A. HCl\nD. HNO3", ACIDS, "A D"),
        ("Answer: C (B is a distractor)", ACIDS, "C"),
        ("AD", ACIDS, "A D"),
        ("D; A", ACIDS, "A D"),
        ("A & D", ACIDS, "A D"),
        ("Both A and D are acids.", ACIDS, "A D"),
        ("Answer: A (strong acid) and D (strong acid)", ACIDS, "A D"),
        ("Answer: A (HCl), D (HNO3)", ACIDS, "A D"),
        ("Answer:\n- A. HCl, a strong acid\n- D. HNO3, an oxidising acid", ACIDS, "A D"),
        (r"$\boxed{A}$ and $\boxed{D}$", ACIDS, "A D"),
        ("HCl and HNO₃", ACIDS, "A D"),
        ("A, E", ACIDS, "A E"),
        ("HCl, KOH", ACIDS, "A KOH"),
        ("A and D are correct; B and C are incorrect.", ACIDS, "A D"),
        ("Answer: B, not A", ACIDS, "B"),
        ("Answer: not A but B", ACIDS, "B"),
        ("Answer: B, because A and D are acids", ACIDS, "B"),
        ("Answer: B. A is an acid, and so is D.", ACIDS, "B"),
        ("Answer: B. NaOH neutralises HCl.", ACIDS, "B"),
        ("A strong base is needed, so I choose B.", ACIDS, "B"),
        ("At 25 °C the C-H bond holds, so B.", ACIDS, "B"),
        ("A is an acid. C is a salt. Therefore B is right.", ACIDS, "B"),
        ("B is the right answer.\n\nA is an acid, and C is a salt.", ACIDS, "B"),
        ("- [x] HCl\n- [ ] NaOH\n- [x] HNO3", ACIDS, "A D"),
        ("Answer: ☐ HCl ☒ NaOH ☐ NaCl", ACIDS, "B"),
        ("☑ HCl\n☑ KOH", ACIDS, "A KOH"),
        ("| Option | Acid? |\n|---|---|\n| HCl | ✓ |\n| NaOH | ✗ |\n| HNO3 | ✓ |", ACIDS, "A D"),
        ("None of them.", ACIDS, ""),
        ("CdS: Yes\nSi: No\nSiC: Yes\n$\\text{WO}_3$: No", GAPS, "CdS SiC"),
        ("CdS: yes, Si: no, SiC: yes", GAPS, "CdS SiC"),
        ("**Final Answer:**\nThese absorb light:\n☑ **SiC**\n☑ **$\\text{WO}_3$**", GAPS, "SiC WO3"),
        ("C1, C-10 and C$_{12}$", CARBONS, "C1 C10 C12"),
        ("C1, C40", CARBONS, "C1 C40"),
        ("350nm", COLOURS, "b"),
        ("350", COLOURS, "b"),
        ("λ = **350** nm", COLOURS, "b"),
        ("It is a band at 350 nm.", COLOURS, "b"),
        (r"$\mathrm{K_2Cr_2O_7, H_2SO_4, H_2O}$", REAGENTS, "1"),
        ("3. H2SO4", REAGENTS, "3"),
        (r"$\sigma$", {"sigma": "σ bond", "pi": "π bond"}, "sigma"),
        ("σ*", {"A": "σ", "B": "σ*"}, "B"),
        (r"$\pi^*$", {"A": "π", "B": "π*"}, "B"),
        ("(S)", {"R": "R", "S": "S"}, "S"),
        ("no", {"A": "Yes", "B": "No"}, "B"),
        ("It DECREASES.", {"A": "increases", "B": "decreases"}, "B"),
        ("Co", {"A": "CO", "B": "Co"}, "B"),
        ("-1", {"A": "1", "B": "-1"}, "B"),
        ("Fe³⁺", {"A": "Fe", "B": "Fe3+", "C": "Fe2+"}, "B"),
        ("F < D < E", {"A": "D < E < F", "B": "F < D < E"}, "B"),
        ("C. A and B", {"A": "heat", "B": "light", "C": "A and B"}, "C"),
    ],
)
def test_reads(reply, options, labels):
    assert picked(reply, options) == tuple(labels.split())


@pytest.mark.parametrize(
    ("reply", "options"),
    [
        ("A or B", ACIDS),
        ("Answer: B (or possibly A)", ACIDS),
        ("Answer: B, or HCl", ACIDS),
        ("Answer: A (NaOH)", ACIDS),
        ("Answer: B. Actually, it may be A.", ACIDS),
        ("Answer: B or none", ACIDS),
        ("Answer: anything but B", ACIDS),
        ("B is unlikely.", ACIDS),
        ("Not B", ACIDS),
        ("B is incorrect.", ACIDS),
        ("All except B", ACIDS),
        ("A mixture forms.", ACIDS),
        ("I cannot decide between them.", ACIDS),
        ("A is an acid. B is a base.", ACIDS),
        ("Vitamin C", ACIDS),
        ("Therefore D = 3.5e-9 and", ACIDS),
        (
            "We put the viscosity and the radius into the law. " * 2 + "So we get r = kT/6πη D",
            ACIDS,
        ),
        ("N/A", ACIDS),
        ("A/D", ACIDS),
        ("A-C", ACIDS),
        ("HClO4", ACIDS),
        ("1350 nm", COLOURS),
        ("0.350 nm", COLOURS),
        ("It does not increase", {"A": "increase", "B": "decrease"}),
        ("No idea.", {"A": "Yes", "B": "No"}),
        ("Fe+", {"A": "Fe", "B": "Co"}),
    ],
)
def test_unreadable(reply, options):
    assert picked(reply, options) is None


@pytest.mark.parametrize(
    ("reply", "order", "expected"),
    [
        ("B < A < C", "increasing", "correct"),
        ("C > A > B", "increasing", "correct"),
        ("B<A<C", "increasing", "correct"),
        (r"$\text{NaOH} < \text{HCl} \ll \text{NaCl}$", "increasing", "correct"),
        ("B, A, C", "increasing", "correct"),
        ("1. B\n2. A\n3. C", "increasing", "correct"),
        ("In decreasing order: C, A, B", "increasing", "correct"),
        ("Answer: B < A < C (that is, C > A > B)", "increasing", "correct"),
        ("B > A > C", "increasing", "wrong"),
        ("B < A", "increasing", "wrong"),
        ("B < A < C < B", "increasing", "wrong"),
        ("C < A < B", "decreasing", "correct"),
        ("B < A < C", "decreasing", "wrong"),
        ("B → A → C", "sequence", "correct"),
        ("C → A → B", "sequence", "wrong"),
        ("B < A > C", "increasing", "unreadable"),
        ("B = A < C", "increasing", "unreadable"),
        ("B < A < C or A < B < C", "increasing", "unreadable"),
    ],
)
def test_rankings(reply, order, expected):
    key = {"kind": "choice", "options": ACIDS, "correct": ["B", "A", "C"], "order": order}
    assert check(reply, key).status == expected


def test_the_reason_names_each_wrong_and_missing_tick():
    result = check("A, B", {"kind": "choice", "options": ACIDS, "correct": ["A", "D"]})
    assert (result.read, result.expected, result.reason) == ("A, B", "A, D", "B wrongly picked; D left out.")
