id: 9
title: A magnesium semiconductor
points: 13
weight: 7
text: >-
  Q is a compound of magnesium (24.31 g/mol) and one other element, Z. The Z atoms are cubic close-packed, and Mg fills
  every tetrahedral hole. The edge of the cubic unit cell is 639.1 pm, and the density is 3.085 g/cm^3.
parts:
  - id: 9.1
    points: 7
    text: Calculate the molar mass of one formula unit of Q, and identify Q.
    slots:
      - id: M
        ask: the molar mass of Q
        kind: number
        unit: g/mol
        points: 4
        key: {value: 121.24, rel_tol: 0.005}
        tiers: [{key: {value: 484.96}, points: 2, reason: this is the molar mass of a whole unit cell}]
        method:
          - {line: Counts four formula units in the unit cell., points: 1}
          - {line: Finds the mass of the cell from its volume and the density., points: 1}
      - {id: Q, ask: the formula of Q, kind: formula, points: 3, key: {formula: Mg2Ge}}
    solution: |
      The cell holds 4 Z and 8 Mg, so M = density x N_A x a^3 / 4. Less two Mg, that leaves 72.6 g/mol: germanium.

      ANSWER FORM
      M: 121.2 g/mol
      Q: Mg2Ge
  - id: 9.2
    points: 3
    text: Calculate the shortest distance between an Mg atom and a Z atom.
    slots:
      - id: distance
        ask: the distance between their centres
        kind: number
        unit: pm
        key: {value: 276.7, rel_tol: 0.005}
        tiers: [{key: {ignore_unit: true}, points: 2, reason: wrong unit}]
    solution: |
      A tetrahedral hole lies a quarter of the way along the body diagonal: a sqrt(3) / 4.

      ANSWER FORM
      distance: 276.7 pm
  - id: 9.3
    points: 3
    relies_on: [9.1]
    text: With hydrochloric acid, Q gives the simplest hydride of Z. Write the balanced equation.
    slots:
      - id: equation
        ask: the balanced equation, molecular or ionic
        kind: equation
        key: {equation: Mg2Ge + 4 HCl -> 2 MgCl2 + GeH4}
        tiers:
          - {key: {equation: Mg2Ge + 4 H^+ -> 2 Mg^2+ + GeH4}, reason: the ionic equation}
          - {key: {equation: Mg2Ge + 4 H3O^+ -> 2 Mg^2+ + GeH4 + 4 H2O}, reason: the ionic equation}
          - {key: {species_only: true}, points: 1.5, reason: not balanced}
          - {key: {equation: Mg2Ge + 4 H^+ -> 2 Mg^2+ + GeH4, species_only: true}, points: 1.5, reason: not balanced}
    solution: |
      The acid protonates the germanide to germane.

      ANSWER FORM
      equation: Mg2Ge + 4 HCl -> 2 MgCl2 + GeH4
