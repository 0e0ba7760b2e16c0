id: 6
title: Spins and mirror images
points: 12
weight: 6
text: The ligands and the geometry of a complex decide its magnetism and its symmetry.
parts:
  - id: 6.1
    points: 6
    text: >-
      Complete the table for (a) [Mn(CN)6]^3-, (b) [CoF6]^3- and (c) [NiCl4]^2-: the number of d electrons of the metal,
      and the number of unpaired electrons.
    slots:
      - id: table
        ask: the numbers of d electrons and of unpaired electrons
        kind: number
        slots:
          - {id: d(a), ask: d electrons in (a), points: 0.5, key: {value: 4, abs_tol: 0}}
          - {id: unpaired(a), ask: unpaired electrons in (a), points: 1.5, key: {value: 2, abs_tol: 0}}
          - {id: d(b), ask: d electrons in (b), points: 0.5, key: {value: 6, abs_tol: 0}}
          - {id: unpaired(b), ask: unpaired electrons in (b), points: 1.5, key: {value: 4, abs_tol: 0}}
          - {id: d(c), ask: d electrons in (c), points: 0.5, key: {value: 8, abs_tol: 0}}
          - {id: unpaired(c), ask: unpaired electrons in (c), points: 1.5, key: {value: 2, abs_tol: 0}}
    solution: |
      (a) is low-spin octahedral Mn(III), (b) high-spin octahedral Co(III), and (c) tetrahedral Ni(II).

      ANSWER FORM
      d(a): 4
      unpaired(a): 2
      d(b): 6
      unpaired(b): 4
      d(c): 8
      unpaired(c): 2
  - id: 6.2
    points: 6
    needs_figure: true
    text: >-
      The figure shows the ligands L1, L2 and L3. Is each of these octahedral complexes chiral? Ignore the puckering of
      chelate rings. A wrong answer cancels a right one; a blank does not.
    figures: [figures/ligands.png]
    slots:
      - id: chirality
        ask: whether each complex is chiral
        kind: choice
        options: [chiral, achiral]
        points: 6
        tally: {table: {5: 6, 4: 4, 3: 3, 2: 1}}
        slots:
          - {id: complex 1, ask: "[Fe(L1)3]^2+", key: {correct: chiral}}
          - {id: complex 2, ask: "[Ru(L2)2]^2+", key: {correct: achiral}}
          - {id: complex 3, ask: "trans-[Co(L3)2Cl2]^+", key: {correct: achiral}}
          - {id: complex 4, ask: "cis-[Co(L3)2Cl2]^+", key: {correct: chiral}}
          - {id: complex 5, ask: "[Ru(L1)(L2)Cl]^+", key: {correct: achiral}}
    solution: |
      L1 (phenanthroline) and L3 (ethylenediamine) are bidentate, and L2 (terpyridine) binds meridionally. The point
      groups are D3, D2d, D2h, C2 and Cs. Only D3 and C2 have no improper axis.

      ANSWER FORM
      complex 1: chiral
      complex 2: achiral
      complex 3: achiral
      complex 4: chiral
      complex 5: achiral
