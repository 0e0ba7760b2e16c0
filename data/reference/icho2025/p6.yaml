id: 6
title: Reducing carbon dioxide with sunlight
points: 22
weight: 6
parts:
  - id: 6.1
    points: 5
    source: Scheme p. 25.
    solution: >-
      For CO2 -> CO + 1/2 O2, the mole fractions 0.4, 0.4 and 0.2 give K = 0.447. With 283 kJ/mol and 86.45 J/(mol K),
      T = 3038 K.
    slots:
      - id: T
        ask: the temperature
        kind: number
        unit: K
        key: {value: 3038, abs_tol: 10}
        method:
          - {line: Writes the balanced decomposition., points: 1}
          - {line: "Finds the mole fractions 0.4, 0.4 and 0.2.", points: 1}
          - {line: "Finds K = 0.447, or 0.2 for the doubled equation.", points: 1}
          - {line: Finds the enthalpy of 283 kJ per mole of CO2., points: 0.5}
          - {line: Finds the entropy of 86.45 J/K per mole of CO2., points: 0.5}

  - id: 6.2
    points: 2
    source: Scheme p. 26.
    solution: "Reaction 1: Zn + CO2 -> ZnO + CO. Reaction 2: 2 ZnO -> 2 Zn + O2."
    slots:
      - id: reactions
        ask: one balanced equation for each reaction
        kind: equation
        slots:
          - {id: Reaction 1, points: 1, key: {equation: "Zn + CO2 -> ZnO + CO"}}
          - {id: Reaction 2, points: 1, key: {equation: "2 ZnO -> 2 Zn + O2"}}

  - id: 6.3
    points: 3
    relies_on: [6.1, 6.2]
    source: Scheme p. 26. The erratum's data are from the exam, p. 33.
    erratum: &zinc >-
      The data for zinc are missing. Standard enthalpy of formation in kJ/mol and standard entropy in J/(mol K):
      Zn(s) 0 and 41.7; Zn(l) 6.5 and 50.8; Zn(g) 130.4 and 161.0; ZnO(s) -350.5 and 43.7. Zn melts at 692.7 K and
      boils at 1180 K. ZnO melts at 2247 K.
    solution: Zinc is liquid at 1073 K. The Gibbs energy is -49.1 kJ/mol, so K = 246 and x = K/(1 + K) = 0.996.
    slots:
      - id: K
        ask: the equilibrium constant of Reaction 1
        kind: number
        points: 2
        key: {value: 246, rel_tol: 0.02}
        method:
          - {line: "Finds the Gibbs energy with liquid zinc, -49.1 kJ/mol.", points: 1}
          - {line: Converts the solver's own Gibbs energy to K correctly., points: 1}
      - id: x
        ask: the degree of conversion, as a fraction
        kind: number
        points: 1
        key: {value: 0.996, abs_tol: 0.0005}
        tiers: [{carry: K / (1 + K), using: {K: K}, reason: follows from the solver's own K}]

  - id: 6.4
    points: 3
    relies_on: [6.1, 6.2]
    source: Scheme p. 27. The erratum's data are from the exam, p. 33.
    erratum: *zinc
    solution: Zinc is a gas at 2000 K. The Gibbs energy is 41.2 kJ/mol, and K = 0.084 = 2 p^1.5 gives p = 0.12 bar.
    slots:
      - id: p
        called: [p(O2)]
        ask: the pressure of oxygen
        kind: number
        unit: bar
        key: {value: 0.1208, rel_tol: 0.02}
        method:
          - {line: "Finds the Gibbs energy with gaseous zinc, 41.2 kJ per mole of ZnO.", points: 1}
          - {line: Converts the solver's own Gibbs energy to K correctly., points: 1}

  - id: 6.5
    points: 3
    source: Scheme p. 27, which also accepts any other reasonable species.
    solution: "For example: +3 CO2^-; +2 HCOO^- and CO; 0 CH2O; -2 CH3OH; -4 CH4."
    slots:
      - id: species
        ask: the formula, with any charge, of one species for each oxidation state of carbon
        kind: formula
        slots:
          - id: state +3
            called: ["+3"]
            points: 0.5
            key: {formula: CO2^-}
            tiers: [{key: {formula: HCO2}}, {key: {formula: CO^+}}]
            method: &reasonable
              - {line: "Is another reasonable species of one carbon, with H or O only, that fits this entry.", points: 0.5}
          - id: state +2 anion
            called: [+2 anion, +2 (anion)]
            points: 0.5
            key: {formula: HCOO^-}
            tiers: [{key: {formula: CO2^2-}}]
            method: *reasonable
          - id: state +2 neutral
            called: [+2 neutral, +2 (neutral), +2 neutral molecule, +2 (neutral molecule)]
            points: 0.5
            key: {formula: CO}
            tiers: [{key: {formula: HCOOH}}]
            method: *reasonable
          - id: state 0
            called: ["0"]
            points: 0.5
            key: {formula: CH2O}
            tiers: [{key: {formula: CH2(OH)2}}]
            method: *reasonable
          - id: state -2
            called: ["-2"]
            points: 0.5
            key: {formula: CH3OH}
            tiers: [{key: {formula: CH3O^-}}, {key: {formula: CH3^+}}]
            method: *reasonable
          - {id: state -4, called: ["-4"], points: 0.5, key: {formula: CH4}, method: *reasonable}

  - id: 6.6
    points: 2
    source: Scheme p. 28. The erratum's data are from the exam, p. 34.
    erratum: "Use these band gaps, in eV: CdS 2.4, Ge 0.67, Si 1.1, SiC 3.2, WO3 2.8, ZrO2 5.0."
    solution: A photon of 400 nm has 3.10 eV, which exceeds the gaps of CdS, Ge, Si and WO3.
    slots:
      - id: semiconductors
        ask: every semiconductor that visible light can excite
        kind: choice
        options: [CdS, Ge, Si, SiC, WO3, ZrO2]
        points: 1
        key: {correct: [CdS, Ge, Si, WO3]}
        tally: {right: 0.25, wrong: -0.5}
      - id: limit
        ask: the one photon energy that decides your choice
        kind: number
        unit: eV
        points: 1
        key: {value: 3.10, abs_tol: 0.02}
        method:
          - {line: "Supports the choice with another correct calculation, such as each gap's wavelength.", points: 1}

  - id: 6.7
    points: 4
    source: Scheme p. 28.
    solution: >-
      0.64 mmol of products from 51.5 mol of CO2 is a conversion of 1.24e-5. They took 3.64 mmol of electrons, and the
      lamp gave 38.4 mol of photons, so the yield is 9.5e-5.
    slots:
      - id: eta
        called: [η, conversion, degree of conversion]
        ask: the degree of conversion, as a fraction
        kind: number
        points: 2
        key: {value: 1.243e-5, rel_tol: 0.01}
        tiers: [{key: {value: 1.2e-5, abs_tol: 0}, reason: rounded to the two figures of the data}]
        method:
          - {line: Finds that 51.5 mol of CO2 passed., points: 1}
      - id: phi
        called: [φ, ϕ, quantum yield, apparent quantum yield]
        ask: the apparent quantum yield, as a fraction
        kind: number
        points: 2
        key: {value: 9.47e-5, rel_tol: 0.01}
        method:
          - {line: "Finds 38.4 mol of photons, or 2.3e25.", points: 1}
