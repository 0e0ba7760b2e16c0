id: 2
title: A fading dye
points: 10
weight: 6
text: >-
  The dye X fades irreversibly with the rate law -d[X]/dt = k[X]^n. The figure tabulates one run at 298 K.
figures: [figures/fading.png]
parts:
  - id: 2.1
    points: 2
    needs_figure: true
    text: Which plot against time is a straight line?
    slots:
      - id: plot
        ask: the linear plot
        kind: choice
        options: {A: "[X]", B: "ln[X]", C: "1/[X]", D: "1/[X]^2"}
        key: {correct: C}
    solution: |
      Successive half-lives double (500 s, then 1000 s), so the reaction is of second order.

      ANSWER FORM
      plot: C
  - id: 2.2
    points: 4
    needs_figure: true
    relies_on: [2.1]
    text: Calculate k at 298 K, in units built from mol, L and s.
    slots:
      - id: k
        ask: the rate constant, with its unit
        kind: number
        key: {value: 0.0250, unit: L/(mol*s), rel_tol: 0.02}
        substitute: 0.0400
        tiers:
          - {key: {ignore_unit: true}, points: 3, reason: wrong unit}
          - {key: {value: 0.0125}, points: 3, reason: "the rate law was taken as -d[X]/dt = 2k[X]^2"}
    solution: |
      1/[X] = 1/[X]0 + kt, so k = (62.5 - 12.5) L/mol / 2000 s.

      ANSWER FORM
      k: 0.0250 L/(mol s)
  - id: 2.3
    points: 4
    relies_on: [2.2]
    text: >-
      At 328 K, k is 0.210 in units built from mol, L and s. Calculate the activation energy. If you have no k for
      298 K, use 0.0400, which is not the right value.
    slots:
      - id: Ea
        ask: the activation energy
        kind: number
        unit: kJ/mol
        key: {value: 57.65, rel_tol: 0.01}
        tiers:
          - carry: 8.314 * ln(0.210 / k) / (1 / 298 - 1 / 328) / 1000
            using: {k: 2.2/k}
            reason: follows from the earlier rate constant or its substitute
          - {key: {ignore_unit: true}, points: 3, reason: wrong unit}
        method:
          - {line: Uses the Arrhenius equation for two temperatures., points: 2}
    solution: |
      Ea = R ln(0.210 / 0.0250) / (1/298 K - 1/328 K). The substitute value gives 44.9 kJ/mol.

      ANSWER FORM
      Ea: 57.6 kJ/mol
