id: 4
title: Pressure in tennis balls
points: 40
weight: 6
parts:
  - id: 4.1
    points: 3
    source: Scheme p. 18.
    solution: M(air) = 28.82 g/mol and V = 113.1 mL, so m = pMV/RT = 0.133 g.
    slots:
      - id: m
        ask: the mass of air
        kind: number
        unit: g
        key: {value: 0.1332, rel_tol: 0.01}
        tiers: [{key: {value: 0.13, abs_tol: 0}, reason: rounded to the two figures of the radius}]
        method:
          - {line: "Finds the molar mass of air, 28.8 g/mol.", points: 1}
          - {line: "Finds the volume, 113 mL.", points: 1}

  - id: 4.2
    points: 16
    source: Scheme pp. 18-19. Four right formulas earn all 16; each method mark is filed under the compound it leads to.
    solution: A is NaNO2, B is NH4Cl, C is N2 and D is NO. The two precipitates are AgCl and AgNO2.
    slots:
      - id: A
        called: [compound A]
        ask: the formula of A
        kind: formula
        points: 6
        key: {formula: NaNO2}
        method:
          - {line: Finds about 46 g/mol for the anion of the second precipitate., points: 2}
          - {line: Identifies that anion as nitrite., points: 2}
          - {line: Finds about 41 g/mol for the two cations together., points: 1}
      - id: B
        called: [compound B]
        ask: the formula of B
        kind: formula
        points: 6
        key: {formula: NH4Cl}
        method:
          - {line: Finds 2.77 mmol of gas C., points: 1}
          - {line: Estimates about 41 g/mol for the anion of the first precipitate., points: 1}
          - {line: Concludes that B holds chloride., points: 2}
          - {line: Identifies ammonium as the cation that is oxidised., points: 2}
      - {id: C, called: [gas C, compound C], ask: the formula of C, kind: formula, points: 2, key: {formula: N2}}
      - {id: D, called: [gas D, compound D], ask: the formula of D, kind: formula, points: 2, key: {formula: NO}}

  - id: 4.3
    points: 5
    relies_on: [4.2]
    source: Scheme p. 19 for each first key and for the half marks. The other forms of the same reactions are ours.
    solution: >-
      1: NaNO2 + NH4Cl -> N2 + NaCl + 2 H2O. 2: Ag+ + Cl- -> AgCl. 3: AgCl + 2 NH4+ + 2 OH- -> [Ag(NH3)2]+ + Cl- + 2 H2O.
      4: 2 NaNO2 + 4 HI -> 2 NO + I2 + 2 NaI + 2 H2O. 5: 2 Na2S2O3 + I2 -> Na2S4O6 + 2 NaI.
    slots:
      - id: reactions
        ask: one balanced equation for each reaction
        kind: equation
        slots:
          - id: Reaction 1
            points: 1
            key: {equation: "NaNO2 + NH4Cl -> N2 + NaCl + 2 H2O"}
            tiers:
              - {key: {equation: "NH4^+ + NO2^- -> N2 + 2 H2O"}, reason: the ionic form}
              - &unbalanced {key: {species_only: true}, points: 0.5, reason: not balanced}
              - {<<: *unbalanced, key: {equation: "NH4^+ + NO2^- -> N2 + 2 H2O", species_only: true}}
            method: &other-form
              - {line: "Is another balanced form of the same reaction, ionic or molecular.", points: 1}
          - id: Reaction 2
            points: 1
            key: {equation: "Ag^+ + Cl^- -> AgCl"}
            tiers:
              - {key: {equation: "AgNO3 + NaCl -> AgCl + NaNO3"}, reason: the molecular form}
              - *unbalanced
              - {<<: *unbalanced, key: {equation: "AgNO3 + NaCl -> AgCl + NaNO3", species_only: true}}
            method: *other-form
          - id: Reaction 3
            points: 1
            key: {equation: "AgCl + 2 NH4^+ + 2 OH^- -> [Ag(NH3)2]^+ + Cl^- + 2 H2O"}
            tiers:
              - {key: {equation: "AgCl + 2 NH4Cl + 2 NaOH -> [Ag(NH3)2]Cl + 2 NaCl + 2 H2O"}, reason: the molecular form}
              - {key: {equation: "AgCl + 2 NH4Cl + 2 OH^- -> [Ag(NH3)2]^+ + 3 Cl^- + 2 H2O"}, reason: B written as a salt}
              - {key: {equation: "AgCl + 2 NH3 -> [Ag(NH3)2]^+ + Cl^-"}, reason: from the ammonia set free}
              - {key: {equation: "AgCl + 2 NH3 -> [Ag(NH3)2]Cl"}, reason: from the ammonia set free}
              - *unbalanced
              - {<<: *unbalanced, key: {equation: "AgCl + 2 NH4Cl + 2 NaOH -> [Ag(NH3)2]Cl + 2 NaCl + 2 H2O", species_only: true}}
              - {<<: *unbalanced, key: {equation: "AgCl + 2 NH4Cl + 2 OH^- -> [Ag(NH3)2]^+ + 3 Cl^- + 2 H2O", species_only: true}}
              - {<<: *unbalanced, key: {equation: "AgCl + 2 NH3 -> [Ag(NH3)2]^+ + Cl^-", species_only: true}}
              - {<<: *unbalanced, key: {equation: "AgCl + 2 NH3 -> [Ag(NH3)2]Cl", species_only: true}}
            method: *other-form
          - id: Reaction 4
            points: 1
            key: {equation: "2 NaNO2 + 4 HI -> 2 NO + I2 + 2 NaI + 2 H2O"}
            tiers:
              - {key: {equation: "2 NO2^- + 2 I^- + 4 H^+ -> 2 NO + I2 + 2 H2O"}, reason: the ionic form}
              - {key: {equation: "2 HNO2 + 2 HI -> 2 NO + I2 + 2 H2O"}, reason: from the acid set free}
              - {key: {equation: "2 HNO2 + 2 I^- + 2 H^+ -> 2 NO + I2 + 2 H2O"}, reason: from the acid set free}
              - {key: {equation: "2 NO2^- + 3 I^- + 4 H^+ -> 2 NO + I3^- + 2 H2O"}, reason: iodine as triiodide}
              - *unbalanced
              - {<<: *unbalanced, key: {equation: "2 NO2^- + 2 I^- + 4 H^+ -> 2 NO + I2 + 2 H2O", species_only: true}}
              - {<<: *unbalanced, key: {equation: "2 HNO2 + 2 HI -> 2 NO + I2 + 2 H2O", species_only: true}}
            method: *other-form
          - id: Reaction 5
            points: 1
            key: {equation: "2 Na2S2O3 + I2 -> Na2S4O6 + 2 NaI"}
            tiers:
              - {key: {equation: "2 S2O3^2- + I2 -> S4O6^2- + 2 I^-"}, reason: the ionic form}
              - {key: {equation: "2 S2O3^2- + I3^- -> S4O6^2- + 3 I^-"}, reason: iodine as triiodide}
              - *unbalanced
              - {<<: *unbalanced, key: {equation: "2 S2O3^2- + I2 -> S4O6^2- + 2 I^-", species_only: true}}
            method: *other-form

  - id: 4.4a
    points: 4
    source: Scheme p. 20.
    solution: >-
      The overpressure decays: ln(0.80/0.40)/241 h = 2.88e-3 /h and ln(0.80/0.19)/504 h = 2.85e-3 /h. They agree, so
      the process is first order. The second time is approximate, so the first value is the answer.
    slots:
      - id: k
        called: [k_N2]
        ask: the rate constant for N2
        kind: number
        unit: 1/h
        substitute: 1.0e-3
        key: {value: 2.876e-3, abs_tol: 0.005e-3}
        tiers:
          - {key: {value: 2.9e-3, abs_tol: 0}, reason: rounded to the two figures of the overpressures}
          - {key: {value: 2.86e-3, abs_tol: 0.011e-3}, points: 3.5, reason: taken from the approximate time or a mean with it}
        method:
          - {line: Applies the first-order law to the overpressure at 241 h., points: 1.5}
          - {line: Applies the first-order law to the overpressure at 504 h., points: 1.5}

  - id: 4.4b
    points: 5
    relies_on: [4.4a]
    source: Scheme p. 20.
    solution: 0.8 k(N2) + 0.2 k(O2) = 1.1 k(N2), so k(O2) = 1.5 k(N2) = 4.31e-3 /h.
    slots:
      - id: k
        called: [k_O2]
        ask: the rate constant for O2
        kind: number
        unit: 1/h
        key: {value: 4.31e-3, rel_tol: 0.01}
        tiers: [{carry: 1.5 * k, using: {k: 4.4a/k}, reason: follows from the earlier rate constant}]
        method:
          - {line: Writes the initial rate for the nitrogen ball., points: 0.75}
          - {line: Writes the initial rate for the air ball as a sum over both gases., points: 0.75}
          - {line: "Uses the overpressure in both, not the whole pressure.", points: 0.5}
          - {line: Sets the ratio of the two rates to 1.10., points: 1}
          - {line: Arrives at k(O2) = 1.5 k(N2)., points: 1}

  - id: 4.4c
    points: 7
    relies_on: [4.4a]
    source: Scheme p. 21 for the formula and the points. It prints 1.74 atm, but the formula gives 1.79.
    solution: >-
      Warming raises the pressure to 1.830 atm and k to 4.01e-3 /h, so p = 1 + 0.830 exp(-12 k) = 1.79 atm.
    slots:
      - id: p
        called: [p_start]
        ask: the pressure at the start of the match
        kind: number
        unit: atm
        key: {value: 1.791, abs_tol: 0.005}
        tiers:
          - carry: 1 + (1.80 * 303.15 / 298.15 - 1) * exp(-12 * k * exp(50000 / 8.314 * (1 / 298.15 - 1 / 303.15)))
            using: {k: 4.4a/k}
            reason: follows from the earlier rate constant
        method:
          - {line: Allows for the rise of the initial pressure on warming., points: 1}
          - {line: Lets the pressure decay towards 1 atm and not towards zero., points: 2}
          - {line: Corrects the rate constant with the Arrhenius equation., points: 2}
          - {line: Finds the initial pressure of 1.83 atm., points: 0.5}
          - {line: Evaluates the decay of the overpressure correctly for the solver's own values., points: 0.75}
          - {line: Finds that the rate constant rises by a factor of 1.39., points: 0.75}
