id: 3
title: Selectivity on a six-membered ring
points: 21
weight: 8
text: Each letter in the schemes stands for the major organic product.
figures: [figures/first-scheme.png]
parts:
  - id: 3.1
    points: 9
    needs_figure: true
    text: Identify A, B and C. A is racemic; give one enantiomer. Ignore the stereochemistry of B and C.
    slots:
      - id: A
        ask: the SMILES of A, with stereochemistry
        kind: structure
        points: 4
        key: {smiles: "C[C@@H]1CCCC[C@H]1O", stereo: relative}
        tiers:
          - {key: {stereo: ignore}, points: 2, reason: wrong or missing relative configuration}
          - {key: {smiles: "CC1(O)CCCCC1"}, points: 1, reason: the Markovnikov alcohol}
      - id: B
        ask: the SMILES of B
        kind: structure
        points: 2
        key: {smiles: "CC1CCCCC1=O", stereo: ignore}
      - id: C
        ask: the SMILES of C
        kind: structure
        points: 3
        key: {smiles: "CC1CCCCC(=O)O1", stereo: ignore}
        tiers:
          - {key: {smiles: "CC1CCCCOC1=O"}, points: 1.5, reason: the less substituted carbon migrated}
          - {key: {formula_only: true}, points: 0.5, reason: only the molecular formula is right}
    solution: |
      Hydroboration adds H and OH syn and against Markovnikov's rule, so A is trans-2-methylcyclohexanol. PCC gives the
      ketone B. In the Baeyer-Villiger oxidation the more substituted carbon migrates.

      ANSWER FORM
      A: C[C@@H]1CCCC[C@H]1O
      B: CC1CCCCC1=O
      C: CC1CCCCC(=O)O1
  - id: 3.2
    points: 6
    needs_figure: true
    relies_on: [3.1]
    text: >-
      B gives D with (i) LDA, -78 °C; (ii) PhCH2Br. It gives the isomer E with (i) Me3SiCl, Et3N, heat; (ii) MeLi;
      (iii) PhCH2Br. Identify D and E, ignoring stereochemistry.
    slots:
      - id: D
        ask: the SMILES of D
        kind: structure
        points: 3
        key: {smiles: "CC1CCCC(Cc2ccccc2)C1=O", stereo: ignore}
        tiers: [{key: {smiles: "CC1(Cc2ccccc2)CCCCC1=O"}, points: 1, reason: swapped with E}]
      - id: E
        ask: the SMILES of E
        kind: structure
        points: 3
        key: {smiles: "CC1(Cc2ccccc2)CCCCC1=O", stereo: ignore}
        tiers: [{key: {smiles: "CC1CCCC(Cc2ccccc2)C1=O"}, points: 1, reason: swapped with D}]
    solution: |
      LDA forms the kinetic enolate, at the less substituted carbon. The silyl enol ether forms under thermodynamic
      control, and MeLi frees the more substituted enolate from it.

      ANSWER FORM
      D: CC1CCCC(Cc2ccccc2)C1=O
      E: CC1(Cc2ccccc2)CCCCC1=O
  - id: 3.3
    points: 6
    needs_figure: true
    text: Compound 2 is the single enantiomer drawn. Identify F, C12H17N.
    figures: [figures/second-scheme.png]
    slots:
      - id: F
        ask: the SMILES of F, with stereochemistry
        kind: structure
        key: {smiles: "N[C@H]1CCCC[C@H]1c1ccccc1"}
        tiers:
          - {key: {stereo: relative}, points: 4, reason: the other enantiomer}
          - {key: {stereo: ignore}, points: 2, reason: wrong or missing relative configuration}
    solution: |
      Mesylation keeps the configuration of (1R,2S)-2-phenylcyclohexanol, azide inverts C1, and hydrogenation gives the
      cis amine, (1S,2S)-2-phenylcyclohexanamine.

      ANSWER FORM
      F: N[C@H]1CCCC[C@H]1c1ccccc1
