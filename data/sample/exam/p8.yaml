id: 8
title: A ring that grows
points: 8
weight: 6
text: In acid, compound 3 rearranges to compound 4, as the figure shows.
figures: [figures/rearrangement.png]
parts:
  - id: 8.1
    points: 6
    needs_figure: true
    text: >-
      The stepwise mechanism passes through three cations, G, H and J, in that order. Give their structures, without
      counter-ions.
    slots:
      - id: mechanism
        ask: the intermediates, in order
        kind: structure
        slots:
          - {id: G, ask: the SMILES of the first cation, points: 1, key: {smiles: "OC1(C2([OH2+])CCCC2)CCCC1"}}
          - id: H
            ask: the SMILES of the second cation
            points: 2
            key: {smiles: "OC1([C+]2CCCC2)CCCC1"}
            tiers: [{key: {smiles: "OC1([C]2CCCC2)CCCC1"}, points: 1.5, reason: the charge is missing}]
          - id: J
            ask: the SMILES of the third cation
            points: 3
            key: {smiles: "[OH+]=C1CCCCC12CCCC2"}
            tiers:
              - {key: {smiles: "O[C+]1CCCCC12CCCC2"}, reason: the other resonance form}
              - {key: {smiles: "O=C1CCCCC12CCCC2"}, points: 1, reason: the proton is missing}
    solution: |
      A pinacol rearrangement: one OH is protonated, water leaves, and a ring carbon migrates to the cation.

      ANSWER FORM
      G: OC1(C2([OH2+])CCCC2)CCCC1
      H: OC1([C+]2CCCC2)CCCC1
      J: [OH+]=C1CCCCC12CCCC2
  - id: 8.2
    points: 2
    needs_figure: true
    text: How many signals does each compound give in its 13C NMR spectrum at room temperature?
    slots:
      - {id: signals of 3, ask: the count for compound 3, kind: number, points: 1, key: {value: 3, abs_tol: 0}}
      - {id: signals of 4, ask: the count for compound 4, kind: number, points: 1, key: {value: 8, abs_tol: 0}}
    solution: |
      The two rings of 3 are equivalent, and each has a mirror plane. In 4, ring inversion makes the two sides of the
      five-membered ring equivalent: two signals, and six from the other ring.

      ANSWER FORM
      signals of 3: 3
      signals of 4: 8
