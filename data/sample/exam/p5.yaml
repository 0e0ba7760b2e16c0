id: 5
title: Uranium in acid
points: 11
weight: 7
text: The figure is the Latimer diagram of uranium at pH 0.
figures: [figures/latimer.png]
parts:
  - id: 5.1
    points: 3
    needs_figure: true
    text: Calculate the standard potential of the couple U^4+/U.
    slots:
      - id: E
        ask: the standard potential
        kind: number
        unit: V
        key: {value: -1.375, abs_tol: 0.008}
        tiers: [{key: {value: 1.375}, points: 2, reason: wrong sign}]
        method:
          - {line: Weights each potential by its number of electrons., points: 1.5}
    solution: |
      Gibbs energies add, so E = (1 x -0.55 V + 3 x -1.65 V) / 4.

      ANSWER FORM
      E: -1.375 V
  - id: 5.2
    points: 5
    needs_figure: true
    text: >-
      One species disproportionates at pH 0. Write the ionic equation with the smallest whole coefficients, and
      calculate log10 K for it.
    slots:
      - id: equation
        ask: the balanced ionic equation
        kind: equation
        points: 3
        key: {equation: 2 UO2^+ + 4 H^+ -> UO2^2+ + U^4+ + 2 H2O}
        tiers:
          - {key: {equation: 2 UO2^+ + 4 H3O^+ -> UO2^2+ + U^4+ + 6 H2O}, reason: the proton is written as H3O+}
          - {key: {species_only: true}, points: 1.5, reason: not balanced}
      - id: logK
        ask: log10 K
        kind: number
        points: 2
        key: {value: 6.088, abs_tol: 0.04}
        tiers: [{key: {value: 12.18, abs_tol: 0.08}, points: 1, reason: two electrons were counted instead of one}]
    solution: |
      Only U(V) has a higher potential on its right than on its left. One electron is transferred, so
      log10 K = F (0.45 V - 0.09 V) / (RT ln 10).

      ANSWER FORM
      equation: 2 UO2^+ + 4 H^+ -> UO2^2+ + U^4+ + 2 H2O
      logK: 6.09
  - id: 5.3
    points: 3
    needs_figure: true
    text: >-
      Choose every statement that is thermodynamically true. Wrong choices cost points. E°(Fe^3+/Fe^2+) = +0.77 V and
      E°(Zn^2+/Zn) = -0.76 V.
    slots:
      - id: statements
        ask: every true statement
        kind: choice
        options:
          A: U^3+ reduces H^+ to H2 at pH 0
          B: Zinc reduces U^3+ to the metal
          C: Fe^3+ oxidises U^4+ to UO2^2+ at pH 0
          D: The potential of UO2^2+/UO2^+ falls between pH 0 and pH 1
          E: The potential of UO2^+/U^4+ falls between pH 0 and pH 1
        key: {correct: [A, C, E]}
        tally: {right: 1, wrong: -2}
    solution: |
      A: -0.55 V is below 0 V. B: -1.65 V is below -0.76 V. C: U(VI)/U(IV) lies at +0.27 V, below +0.77 V.
      D and E: only the reduction of UO2^+ consumes protons.

      ANSWER FORM
      statements: A, C, E
