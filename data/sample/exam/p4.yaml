id: 4
title: Four phenols
points: 12
weight: 7
text: The figure shows the phenols A to D. The most acidic of them, HX, has pKa = 7.15.
figures: [figures/phenols.png]
parts:
  - id: 4.1
    points: 3
    needs_figure: true
    text: Rank A to D by their acid strength in water.
    slots:
      - id: ranking
        ask: all four letters, from the weakest acid to the strongest, joined by <
        kind: choice
        options: [A, B, C, D]
        key: {correct: [B, D, A, C], order: increasing}
        tiers:
          - {key: {correct: [B, D, C, A]}, points: 2, reason: the cyano and nitro compounds are swapped}
          - {key: {correct: [C, A, D, B]}, points: 1, reason: the order is reversed}
    solution: |
      4-Methyl donates electrons, 3-chloro withdraws them by induction, and 4-cyano and, more strongly, 4-nitro also
      delocalise the anion's charge.

      ANSWER FORM
      ranking: B < D < A < C
  - id: 4.2
    points: 4
    text: 50.0 mL of 0.0200 mol/L HX is mixed with 15.0 mL of 0.0500 mol/L NaOH. Calculate the pH.
    slots:
      - id: pH
        ask: the pH, to two decimals
        kind: number
        key: {value: 7.627, abs_tol: 0.02}
        tiers: [{key: {value: 6.673}, points: 2, reason: the ratio of base to acid is inverted}]
        method:
          - {line: Finds 0.75 mmol of the anion and 0.25 mmol of HX after mixing., points: 2}
          - {line: Uses the Henderson-Hasselbalch equation or the mass action law., points: 1}
    solution: |
      0.75 mmol of NaOH turns 1.00 mmol of HX into 0.75 mmol of anion and 0.25 mmol of acid. pH = 7.15 + log10(3).

      ANSWER FORM
      pH: 7.63
  - id: 4.3
    points: 5
    text: >-
      100 mL of a solution of HX, buffered at pH 8.00, is extracted twice, each time with 10.0 mL of fresh octanol.
      Only neutral HX enters the octanol, with a partition constant (octanol/water) of 80.0. What percentage of the
      phenol is extracted in all?
    slots:
      - id: extracted
        ask: the percentage extracted
        kind: number
        unit: percent
        key: {value: 74.75, abs_tol: 0.4}
        tiers:
          - {key: {value: 25.25}, points: 4, reason: this is what stays in the water}
          - {key: {value: 66.45}, points: 3, reason: one extraction with all the octanol}
        method:
          - {line: Finds the distribution ratio of 9.9 at this pH., points: 2}
          - {line: Squares the fraction that one extraction leaves in the water., points: 1}
    solution: |
      D = 80.0 / (1 + 10^(8.00 - 7.15)) = 9.90. Each extraction leaves 100 / (100 + 9.90 x 10.0) = 0.502 in the water,
      and two leave 0.252.

      ANSWER FORM
      extracted: 74.8 %
