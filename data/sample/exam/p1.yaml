id: 1
title: Heating an oxalate
points: 9
weight: 6
text: >-
  A is the hydrated oxalate of a divalent 3d metal. The figure shows its mass on heating in air. B is the anhydrous
  salt, and C and D are oxides.
figures: [figures/thermogram.png]
parts:
  - id: 1.1
    points: 6
    needs_figure: true
    text: Identify A, C and D.
    slots:
      - id: A
        ask: the formula of A
        kind: formula
        points: 3
        key: {formula: CoC2O4.2H2O}
        tiers:
          - {key: {formula: NiC2O4.2H2O}, points: 1.5, reason: nickel fits B and D but not C}
          - {key: {formula: CoC2O4}, points: 1, reason: the water is missing}
      - id: C
        ask: the formula of C
        kind: formula
        points: 2
        key: {formula: Co3O4}
        tiers: [{key: {formula: CoO}, points: 0.5, reason: swapped with D}]
      - id: D
        ask: the formula of D
        kind: formula
        points: 1
        key: {formula: CoO}
        tiers: [{key: {formula: Co3O4}, points: 0.5, reason: swapped with C}]
    solution: |
      A loses 19.7% as water. With two waters its molar mass is 183 g/mol, which leaves 59 g/mol for the metal: Co or Ni.
      Per metal atom, C weighs 80.3 g/mol (4/3 O) and D 74.9 g/mol (1 O). Only cobalt forms the oxide M3O4 in air.

      ANSWER FORM
      A: CoC2O4.2H2O
      C: Co3O4
      D: CoO
  - id: 1.2
    points: 3
    needs_figure: true
    relies_on: [1.1]
    text: Write the balanced equation for the formation of C from B in air.
    slots:
      - id: equation
        ask: the balanced equation
        kind: equation
        key: {equation: 3 CoC2O4 + 2 O2 -> Co3O4 + 6 CO2}
        tiers: [{key: {species_only: true}, points: 1.5, reason: not balanced}]
    solution: |
      Oxygen oxidises the oxalate to CO2, and two thirds of the cobalt to Co(III).

      ANSWER FORM
      equation: 3 CoC2O4 + 2 O2 -> Co3O4 + 6 CO2
