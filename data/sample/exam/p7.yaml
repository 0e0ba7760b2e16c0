id: 7
title: Isomers of C9H10O2
points: 14
weight: 7
text: All the isomers in this problem have the formula C9H10O2 and a benzene ring.
parts:
  - id: 7.1
    points: 4
    needs_figure: true
    text: |
      Match the isomers A to D in the figure to their 1H NMR spectra (ppm; aromatic signals left out).
      I: 5.10 (s, 2H), 2.09 (s, 3H)
      II: 3.86 (s, 3H), 2.55 (s, 3H)
      III: 4.37 (q, 2H), 1.39 (t, 3H)
      IV: 3.68 (s, 3H), 3.62 (s, 2H)
    figures: [figures/isomers.png]
    slots:
      - id: matching
        ask: the isomer that gives each spectrum
        kind: choice
        options: [A, B, C, D]
        slots:
          - {id: I, points: 1, key: {correct: C}, tiers: [{key: {correct: A}, points: 0.5, reason: swapped with IV}]}
          - {id: II, points: 1, key: {correct: D}}
          - {id: III, points: 1, key: {correct: B}}
          - {id: IV, points: 1, key: {correct: A}, tiers: [{key: {correct: C}, points: 0.5, reason: swapped with I}]}
    solution: |
      I has OCH2Ph and an acetyl group: benzyl acetate. II has two methyl singlets: 4-methoxyacetophenone. III has an
      ethoxy group: ethyl benzoate. IV has OCH3 and PhCH2CO: methyl phenylacetate.

      ANSWER FORM
      I: C
      II: D
      III: B
      IV: A
  - id: 7.2
    points: 4
    text: >-
      Ethyl benzoate reacts with acetone and NaH. Acidic work-up gives E, C10H10O2, which forms a red complex with
      Fe^3+. Identify E.
    slots:
      - id: E
        ask: the SMILES of any tautomer of E
        kind: structure
        key: {smiles: "CC(=O)CC(=O)c1ccccc1", tautomers: true, stereo: ignore}
        tiers: [{key: {formula_only: true}, points: 1, reason: only the molecular formula is right}]
    solution: |
      A Claisen condensation gives 1-phenylbutane-1,3-dione, whose enol chelates iron(III).

      ANSWER FORM
      E: CC(=O)CC(=O)c1ccccc1
  - id: 7.3
    points: 6
    text: >-
      Find every isomer that is a carboxylic acid whose benzene ring is monosubstituted or para-disubstituted. Ignore
      stereochemistry.
    slots:
      - id: acids
        ask: the SMILES of every such acid
        kind: structure
        ordered: false
        one_entry: true
        slots:
          - {points: 1.5, key: {smiles: "OC(=O)CCc1ccccc1"}}
          - {points: 1.5, key: {smiles: "CC(C(=O)O)c1ccccc1", stereo: ignore}}
          - {points: 1.5, key: {smiles: "CCc1ccc(C(=O)O)cc1"}}
          - {points: 1.5, key: {smiles: "Cc1ccc(CC(=O)O)cc1"}}
    solution: |
      The ring and COOH leave two saturated carbons to place: 3- and 2-phenylpropanoic acid, 4-ethylbenzoic acid and
      (4-methylphenyl)acetic acid.

      ANSWER FORM
      acids: OC(=O)CCc1ccccc1; CC(C(=O)O)c1ccccc1; CCc1ccc(C(=O)O)cc1; Cc1ccc(CC(=O)O)cc1
