id: 7
title: Analysing crude oil
points: 22
weight: 7
parts:
  - id: 7.1
    points: 8
    source: Scheme pp. 29-30. It does not name 3', which is the copy's pent-1-ene radical cation, m/z 70.
    solution: >-
      1 is ethylcyclohexane, 2 octane, 3 oct-1-ene and 4 ethylbenzene. 1' is the cyclohexyl cation, 2' a propyl cation,
      3' the pent-1-ene radical cation, and 4' the benzyl or tropylium cation.
    slots:
      - id: compounds
        ask: the SMILES of each hydrocarbon
        kind: structure
        slots:
          - id: "1"
            called: [compound 1]
            points: 1
            key: {smiles: CCC1CCCCC1}
            tiers: [&formula {key: {formula_only: true}, points: 0.25, reason: only the molecular formula is right}]
            method: [{line: Gives C8H16., points: 0.25}, {line: "Gives a cycloalkane, or the letter N.", points: 0.25}]
          - id: "2"
            called: [compound 2]
            points: 1
            key: {smiles: CCCCCCCC}
            tiers: [*formula]
            method: [{line: Gives C8H18., points: 0.25}, {line: "Gives an alkane, or the letter P.", points: 0.25}]
          - id: "3"
            called: [compound 3]
            points: 1
            key: {smiles: C=CCCCCCC}
            tiers: [*formula]
            method: [{line: Gives C8H16., points: 0.25}, {line: "Gives an alkene, or the letter O.", points: 0.25}]
          - id: "4"
            called: [compound 4]
            points: 1
            key: {smiles: CCc1ccccc1}
            tiers: [*formula]
            method: [{line: Gives C8H10., points: 0.25}, {line: "Gives an arene, or the letter A.", points: 0.25}]
      - id: fragments
        ask: the SMILES of each fragment, with any charge or unpaired electron on an atom in brackets
        kind: structure
        slots:
          - id: "1'"
            called: ["fragment 1'"]
            points: 1
            key: {smiles: "[CH+]1CCCCC1"}
            tiers:
              - &ion {key: {formula_only: true}, points: 0.5, reason: only the formula and the charge are right}
              - &atoms {key: {smiles: "[CH]1CCCCC1", formula_only: true}, points: 0.25, reason: the right atoms without a charge}
          - id: "2'"
            called: ["fragment 2'"]
            points: 1
            key: {smiles: "CC[CH2+]"}
            tiers:
              - {key: {smiles: "C[CH+]C"}, reason: the isopropyl cation is accepted too}
              - *ion
              - {<<: *atoms, key: {smiles: "CC[CH2]", formula_only: true}}
          - id: "3'"
            called: ["fragment 3'"]
            points: 1
            key: {smiles: "[CH2][CH+]CCC"}
            tiers:
              - {key: {smiles: "[CH2+][CH]CCC"}, reason: the other resonance form}
              - *ion
              - {<<: *atoms, key: {smiles: C=CCCC, formula_only: true}}
          - id: "4'"
            called: ["fragment 4'"]
            points: 1
            key: {smiles: "[CH2+]c1ccccc1"}
            tiers:
              - {key: {smiles: "[cH+]1cccccc1"}, reason: the tropylium cation is accepted too}
              - *ion
              - {<<: *atoms, key: {smiles: "[CH2]c1ccccc1", formula_only: true}}

  - id: 7.2
    points: 2
    source: Scheme p. 30. Its 1 point for swapping the two is what their right formulas earn.
    solution: 5 is 2-methylbutane, CCC(C)C, and 6 is 2,2-dimethylpropane, CC(C)(C)C.
    slots:
      - id: "5"
        called: [compound 5]
        ask: the SMILES of 5
        kind: structure
        points: 1
        key: {smiles: CCC(C)C}
        tiers: [&pentane {key: {formula_only: true}, points: 0.5, reason: only the molecular formula is right}]
      - id: "6"
        called: [compound 6]
        ask: the SMILES of 6
        kind: structure
        points: 1
        key: {smiles: CC(C)(C)C}
        tiers:
          - {key: {smiles: CC(C)(C)C(C)(C)C}, points: 0.5, reason: fits the base peak but not the carbon count}
          - *pentane

  - id: 7.3
    points: 3
    source: Scheme p. 31.
    solution: The 1.05% that acid leaves is BaSO4, 6.276e-5 mol. Its sulfur is 2.01% of the 0.1002 g sample.
    slots:
      - id: w
        called: [w(S)]
        ask: the mass percentage of sulfur
        kind: number
        unit: percent
        key: {value: 2.009, abs_tol: 0.015}
        method:
          - {line: Sees that only BaSO4 is left after acidifying., points: 1}
          - {line: Finds 6.28e-5 mol of sulfur., points: 1}

  - id: 7.4
    points: 1
    source: Scheme p. 31.
    solution: 350 nm is the maximum of both spectra.
    slots:
      - id: wavelength
        ask: the best wavelength
        kind: choice
        options: {A: 270 nm, B: 300 nm, C: 350 nm, D: 510 nm}
        key: {correct: C}

  - id: 7.5
    points: 8
    relies_on: [7.4]
    source: Scheme p. 32. Its eight steps are shared evenly between the two results.
    solution: >-
      The plateau in HCl (0.523) measures selenite, and that in HBr (0.368) all selenium. Solution 2 holds 1.20 and
      0.45 µM, so solution 1 holds 1.26 µM of selenite and 0.47 µM of selenate.
    slots:
      - id: selenite
        called: [c0(SeO3^2-), SeO3^2-, "[SeO3^2-]"]
        ask: the concentration of selenite in solution 1
        kind: number
        unit: umol/L
        points: 4
        key: {value: 1.263, abs_tol: 0.01}
        tiers:
          - {key: {value: 1.3, abs_tol: 0}, reason: rounded to the two figures of the added volume}
          - {key: {value: 1.20}, points: 3.5, reason: &diluted not corrected for the dilution}
        method:
          - {line: Picks the plateau values in HCl and HBr., points: 1}
          - {line: "Finds the response of X, 0.0550 per µM.", points: 1}
          - {line: Writes the balance of X in HCl with a total of 15.0 µM., points: 1}
          - {line: Writes the ratio of areas in HCl in terms of concentrations., points: 1}
      - id: selenate
        called: [c0(SeO4^2-), SeO4^2-, "[SeO4^2-]"]
        ask: the concentration of selenate in solution 1
        kind: number
        unit: umol/L
        points: 4
        key: {value: 0.473, abs_tol: 0.008}
        tiers: [{key: {value: 0.45}, points: 3.5, reason: *diluted}]
        method:
          - {line: "Writes the balance of X in HBr, with both selenium species.", points: 1}
          - {line: Writes the ratio of areas in HBr in terms of concentrations., points: 1}
          - {line: Solves for 1.20 and 0.45 µM in solution 2., points: 1}
