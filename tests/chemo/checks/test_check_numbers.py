import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalkit.chemo.checks import check
from evalkit.chemo.checks.number import dimension


def key(value, unit=None, **more):
    return {"kind": "number", "value": value, "unit": unit, "rel_tol": 0.002, **more}


@pytest.mark.parametrize(
    ("reply", "value", "unit"),
    [
        # Figures
        ("1,234,567.8", 1234567.8, None),
        ("1.234.567,8", 1234567.8, None),
        ("1 234 567", 1234567, None),
        ("344\u202f421 panels", 344421, None),
        (r"$344{,}421$", 344421, None),
        (r"$344\,421$", 344421, None),
        ("0,885 atm", 0.885, "atm"),
        ("1,234 × 10^5", 123400, None),
        (".5", 0.5, None),
        ("98.", 98, None),
        ("6.02 x 10^23", 6.02e23, None),
        ("6.02·10²³", 6.02e23, None),
        ("6.02*10**23", 6.02e23, None),
        ("1.8 × 10<sup>−5</sup>", 1.8e-5, None),
        ("1.8 x 10-5 M", 1.8e-5, "mol/L"),
        (r"1.8 \cdot 10^{ -5 }", 1.8e-5, None),
        ("1.8 * 10^(-5)", 1.8e-5, None),
        (r"$K = 10^{-4.75}$", 1.778e-5, None),
        ("1.8E-05", 1.8e-5, None),
        ("5.5 million kWh", 5.5, "GWh"),
        ("½", 0.5, None),
        ("1½", 1.5, None),
        (r"$-\dfrac{1}{2}$", -0.5, None),
        (r"\frac12", 0.5, None),
        (r"\boxed{\frac{1}{3} \approx 0.33}", 1 / 3, None),
        ("minus 286 kJ/mol", -286, "kJ/mol"),
        ("Answer: - 286 kJ/mol", -286, "kJ/mol"),
        ("Answer: –286 kJ/mol", -286, "kJ/mol"),
        ("**Answer:**\n- 286 kJ/mol", 286, "kJ/mol"),
        ("The charge is 2−.", -2, None),
        ("+III", 3, None),
        ("There are three signals.", 3, None),
        ("2.50 ± 0.05 kJ", 2.5, "kJ"),
        ("2500 J ± 50 J", 2.5, "kJ"),
        (r"(2.50 \pm 0.05) \times 10^{3}\ \mathrm{J}", 2.5, "kJ"),
        ("2.50(5) kJ", 2.5, "kJ"),
        ("~2.5 kJ", 2.5, "kJ"),
        ("ca. 2.5 kJ", 2.5, "kJ"),
        # Units
        ("0.10 mol dm-3", 100, "mmol/L"),
        ("0.10 mol·dm⁻³", 0.1, "M"),
        ("100 mM", 0.1, "mol dm-3"),
        (r"$12\ \mu\text{M}$", 0.012, "mmol/L"),
        ("12 µg/L", 0.012, "mg/L"),
        ("12 ug per litre", 0.012, "mg/L"),
        ("12 μg Se/L", 0.012, "mg/L"),
        ("36 g NaCl per 100 g water", 36, "percent"),
        ("3.6 g/100 mL", 36, "g/L"),
        ("36 g/L", 3.6, "g/100 mL"),
        ("213.8 J K-1 mol-1", 213.8, "J/(mol*K)"),
        ("0.2138 kJ/(mol·K)", 213.8, "J/mol/K"),
        ("213.8 J/K·mol", 213.8, "J/mol K"),
        ("4.18 J/(g °C)", 4180, "J/(kg*K)"),
        (r"213.8 \frac{\text{J}}{\text{mol} \cdot \text{K}}", 213.8, "J/(mol*K)"),
        (r"\SI{2.5}{kJ}", 2500, "J"),
        (r"\pu{2.5 kJ.mol-1}", 2500, "J/mol"),
        ("286 kilojoules per mole", 286000, "J/mol"),
        ("286 KJ/mol", 286000, "J/mol"),
        ("2 kilowatt-hours", 7.2, "MJ"),
        ("16.08 kWh/panel", 16080, "Wh"),
        ("5730 years", 5.73, "kyr"),
        ("5730 a", 5730, "year"),
        ("48 hrs", 2, "day"),
        ("420 ppm", 0.042, "percent"),
        ("420 ppb", 0.42, "ppm"),
        ("21.7 wt%", 21.7, "percent"),
        (r"21.7\,\%\ (w/w)", 21.7, "%"),
        ("21.7 per cent", 0.217, None),
        ("21.7%", 21.7, None),
        ("0.217 = 21.7%", 21.7, "percent"),
        ("100 degrees Celsius", 373.15, "K"),
        ("100℃", 373.15, "K"),
        ("100 C", 373.15, "K"),
        ("100 C", 100, "coulomb"),
        (r"$100\,^{\circ}\mathrm{C}$", 373.15, "K"),
        ("-10 °C", 263.15, "K"),
        ("1.86 K", 1.86, "delta_degC"),
        (r"109.5^\circ", 109.5, "degree"),
        ("0.61 m", 0.61, "mol/kg"),
        (r"1.54\,\text{\AA}", 154, "pm"),
        ("1715 cm-1", 171500, "1/m"),
        ("2.3 M^-1 s^-1", 2.3, "L/(mol*s)"),
        ("2.3 M^{-1/2} s^{-1}", 2.3, "M**-0.5/s"),
        ("3 cm3", 3, "mL"),
        ("2 cubic metres", 2000, "L"),
        ("760 mm Hg", 1, "atm"),
        ("760 Torr", 1, "atm"),
        ("58.4 u", 58.4, "g/mol"),
        ("64 kDa", 64000, "g/mol"),
        (r"5.92\ \mu_B", 5.92, "bohr_magneton"),
        ("3 tonnes", 3000, "kg"),
        ("0.1 M H+", 100, "mmol/L"),
        ("0.1 mol/L F⁻", 100, "mmol/L"),
        ("25 mL min^-1 N2", 25, "mL/min"),
        ("3 ppm Pb", 3, "ppm"),
        ("1.86 kg K mol-1", 1.86, "K*kg/mol"),
        ("2.5 g C", 2500, "mg"),
        ("0.2 mol H2", 200, "mmol"),
        ("0.2 moles of O2", 200, "mmol"),
        ("6.0e23 molecules per second", 6e23, "1/s"),
        ("2.5 kJ as heat", 2.5, "kJ"),
        ("2.5 kJ in total", 2.5, "kJ"),
        (r"\boxed{2500}\ \text{J}", 2.5, "kJ"),
        (r"\boxed{2.5} \times 10^{3} J", 2.5, "kJ"),
        ("[ANSWER]2500[/ANSWER] J is released.", 2.5, "kJ"),
        # Which number
        ("Answer - 7", 7, None),
        ("Answer: 7 or so", 7, None),
        ("Answer: 7, not 3", 7, None),
        ("Answer: not 3 but 7", 7, None),
        ("Answer: 7, because 3 rings and 4 double bonds are present", 7, None),
        ("Answer: 7. There are 3 rings and 4 double bonds.", 7, None),
        ("Answer: 7 (3 + 4)", 7, None),
        ("Answer: 7 (3 rings and 4 double bonds)", 7, None),
        ("Answer: 3 + 4 = 7", 7, None),
        ("Answer: 2.50 (3 s.f.)", 2.5, None),
        ("Answer: 0.885 at 298 K", 0.885, "atm"),
        ("Answer: at T = 298 K, K = 4.2", 4.2, None),
        ("Answer: ΔG°(298) = −33 kJ/mol", -33, "kJ/mol"),
        (r"Answer: $t_{1/2} = 240$ h", 10, "day"),
        (r"Answer: $pK_{a2} = 7.2$", 7.2, None),
        (r"$[\mathrm{H}^+] = 1.0 \times 10^{-3}$ M", 1, "mM"),
        ("Answer: 2-methylbutane shows 4 signals in its 13C NMR spectrum", 4, None),
        ("Answer: 100.63 °C (373.8 K)", 100.63, "degC"),
        ("Answer: 2.5 kJ (0.598 kcal)", 2.5, "kJ"),
        ("Answer: 2497 ≈ 2500 J", 2.497, "kJ"),
        ("Answer: 2.5 kJ, or 25 kJ/mol", 2.5, "kJ"),
        ("Answer: 401.9 K\n\n(Note: with the substitute value, 390 K.)", 401.9, "K"),
        ("Answer: 3\n\nWait, that is wrong. The answer is 7.", 7, None),
        ("\\boxed{7}\nSome would say that the answer is 3.", 7, None),
        ("### Final Answer\n\n$$\nT = 3038\\ \\text{K}\n$$\n\nThis is above 2000 K.", 3038, "K"),
        ("**Final Answer:**\nAt 2.50 atm the water boils at **128.73** °C.", 128.73, "degC"),
        ("**Final Answer:**\nThe temperature at which half of the CO₂ is gone is about **3038 K**.", 3038, "K"),
        ('{"answer": "2.5 kJ"}', 2.5, "kJ"),
        ("n = 18 g / 9 g/mol = 2 mol\nm = 2 mol × 44 g/mol = 88 g", 88, "g"),
        ("We start from 18 g of water. Therefore 88 g is formed.", 88, "g"),
        ("88 g\n\nThis follows from the 18 g of water that we start from.", 88, "g"),
        ("Since there are 3 rings and 4 double bonds, the index is 7.", 7, None),
        ("| Quantity | Value |\n|---|---|\n| ΔH | −286 kJ/mol |", -286, "kJ/mol"),
        ("| ΔH | −286 | kJ/mol |", -286000, "J/mol"),
        ("ΔH (kJ/mol) = −286", -286000, "J/mol"),
    ],
)
def test_reads(reply, value, unit):
    result = check(reply, key(value, unit))
    assert (result.status, result.value) == ("correct", pytest.approx(value, rel=0.002)), result


@pytest.mark.parametrize(
    "reply",
    [
        "3 or 7",
        "7 or 3",
        "3, 5, 7",
        "3 and 7",
        "3\n7",
        "3-7",
        "7–9",
        "6.6 to 7",
        "between 7 and 9",
        "> 7",
        "less than 7",
        "7 or more",
        "±7",
        "not 7",
        "It is not 7.",
        "It can't be 7.",
        "x ≠ 7",
        "7 is wrong",
        "I don't think it is 7.",
        "I don't think the answer is 7.",
        "I cannot determine this from 7 data points.",
        "There are 7 carbons. I cannot answer.",
        "It could be 3. It could be 7.",
        "Sample A has 3 of them. Sample B has 7 of them.",
        "Answer: 7 (or maybe 3)",
        "Answer: 7\nor 3",
        "Answer: 7. Alternatively, it is 3.",
        "Answer: 7. Wait, actually it is 3.",
        "Answer: 7 (3 if the ring is open)",
        "Answer: 3, or perhaps a total of 7",
        "Answer: 3 = 7",
        r"\boxed{3} or \boxed{7}",
        r"$\boxed{3}$, $\boxed{7}$",
        r"\boxed{7} or 3",
        "[ANSWER]3[/ANSWER] or [ANSWER]7[/ANSWER]",
        "7 × 2",
        "half of 7",
        "twice 7",
        "Answer: 3 g (7)",
        "Answer: 7 (a) and 3 (b)",
        "Answer: 7\n3",
        "Answer: 7. If the ring is open, it is 3.",
        "The answer is 7. However, if the ring is open, it is 3.",
        r"\boxed{3} \\ \boxed{7}",
        "2 + 7",
        "7^2",
        "7²",
        r"\sqrt{7}",
        r"7\sqrt{2}",
        r"7\pi",
        "ln 7",
        "e^7",
        r"\frac{7}{x}",
        "7x",
        "7!",
        "7e999",
        "C7H8",
        "See step 7.",
        "The 7th one",
        "<think>It is 7",
        "We have 7 so far.\n\nAnswer:",
        r"So \boxed{7",
    ],
)
def test_what_does_not_say_seven_is_unreadable(reply):
    assert check(reply, key(7)).status == "unreadable"


@pytest.mark.parametrize(
    ("reply", "value", "unit"),
    [
        ("2.5 J", 2.5, "kJ"),
        ("2.5 kcal", 2.5, "kJ"),
        ("2.5 mega joules", 2.5, "kJ"),
        ("Q = -(2.5 kJ)", 2.5, "kJ"),
        (r"Q = -\boxed{2.5} kJ", 2.5, "kJ"),
        ("Answer: —2.5", 2.5, None),
        ("2.5 BTU", 2.5, "kJ"),
        ("2.5 kJ/mol", 2.5, "kJ"),
        ("2.5 kJ per mole", 2.5, "kJ"),
        ("**2.5** J", 2.5, "kJ"),
        ("2.5 (J)", 2.5, "kJ"),
        ("2.5 [J]", 2.5, "kJ"),
        (r"\boxed{2.5} J", 2.5, "kJ"),
        ("213.8 J/mol K", 213.8, "J/mol"),
        ("100 K", 100, "degC"),
        ("0.85%", 0.85, None),
        ("0.85", 85, "percent"),
        ("2,500", 2.5, None),
        ("Answer: 2.54 ≈ 2.5", 2.5, None),
        ("2.5 thousand", 2.5, None),
    ],
)
def test_wrong(reply, value, unit):
    assert check(reply, key(value, unit)).status == "wrong"


def test_a_wrong_unit_can_earn_part_credit():
    assert "wrong unit" in check("2.5 J", key(2.5, "kJ")).reason
    statuses = [check(reply, key(2.5, "kJ", ignore_unit=True)).status for reply in ("2.5 K", "2500 J", "3 kJ")]
    assert statuses == ["correct", "correct", "wrong"]


def test_the_edge_of_the_tolerance_is_inside_it():
    edge = {"kind": "number", "value": "100.63", "unit": "degC", "abs_tol": "0.05"}
    assert [check(reply, edge).status for reply in ("100.68", "373.73 K", "100.681")] == ["correct", "correct", "wrong"]


def test_a_count_is_the_figure_that_the_working_rounds_to():
    assert check("n = 5.98 ≈ 6", {"kind": "number", "value": 6, "abs_tol": 0}).status == "correct"


def test_an_expression_is_undecided_and_a_hedge_is_not():
    assert check(r"\sqrt{2}", key(1.414)).undecided
    assert not check("1.414 or 3", key(1.414)).undecided


def test_dimension():
    assert dimension("kWh") == dimension("L atm") != dimension("kW")
    assert dimension("blorp") is None
    assert dimension("m**9**9**9") is None


PER_JOULE = {"J": 1, "kJ": 1e-3, "millijoules": 1e3, "kcal": 1 / 4184, "kWh": 1 / 3.6e6, "L atm": 1 / 101.325, "N·m": 1}


@given(st.floats(1e-6, 1e9), st.sampled_from([-1, 1]), st.sampled_from([1, 1.001, 1.01, 2]), st.data())
def test_any_unit_of_one_quantity_earns_the_same_mark(joules, sign, error, data):
    asked, answered = (data.draw(st.sampled_from(sorted(PER_JOULE))) for _ in range(2))
    reply = f"{sign * joules * error * PER_JOULE[answered]:.8g} {answered}"
    assert check(reply, key(sign * joules * PER_JOULE[asked], asked)).status == (
        "correct" if error < 1.002 else "wrong"
    )
