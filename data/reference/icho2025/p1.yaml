id: 1
title: Sesquiterpenes
points: 34
weight: 6
parts:
  - id: 1.1
    points: 7
    source: Scheme p. 1 for the points. Structures from the copy's names, checked against the figure and its formulas.
    solution: >-
      i-Cy is CC1=CCCC(=C)C2CC(C)(C)C2CC1. Hydroboration of its exocyclic alkene gives A,
      CC1=CCCC(CO)C2CC(C)(C)C2CC1, and hydrogenation of both alkenes gives B, CC1CCCC(C)C2CC(C)(C)C2CC1.
    slots:
      - id: i-Cy
        called: [isocaryophyllene]
        ask: the SMILES of i-Cy
        kind: structure
        points: 3
        key: {smiles: "CC1=CCCC(=C)C2CC(C)(C)C2CC1", stereo: ignore}
        tiers:
          - {key: {smiles: "CC1=CCC(=C)C2CC(C)(C)C2CC1"}, points: 2, reason: &short the large ring is one carbon short}
          - {key: {smiles: "CC1=CCCC(=C)C2CC(C)(C)C2C1"}, points: 2, reason: *short}
          - {key: {smiles: "CC1=CCCCC(=C)C2CC(C)(C)C2CC1"}, points: 2, reason: &long the large ring is one carbon long}
          - {key: {smiles: "CC1=CCCC(=C)C2CC(C)(C)C2CCC1"}, points: 2, reason: *long}
        method:
          - {line: Keeps the cyclobutane and adds carbon at the carbonyl positions of the ozonolysis product., points: 1}
          - {line: "Closes a second ring there, even if between the wrong two carbons.", points: 1}
      - id: A
        called: [compound A]
        ask: the SMILES of A
        kind: structure
        points: 2
        key: {smiles: "CC1=CCCC(CO)C2CC(C)(C)C2CC1", stereo: ignore}
        tiers:
          - {key: {smiles: "CC1=CCC(CO)C2CC(C)(C)C2CC1"}, points: 1, reason: *short}
          - {key: {smiles: "CC1=CCCC(CO)C2CC(C)(C)C2C1"}, points: 1, reason: *short}
          - {key: {smiles: "CC1=CCCCC(CO)C2CC(C)(C)C2CC1"}, points: 1, reason: *long}
          - {key: {smiles: "CC1=CCCC(CO)C2CC(C)(C)C2CCC1"}, points: 1, reason: *long}
      - id: B
        called: [compound B]
        ask: the SMILES of B
        kind: structure
        points: 2
        key: {smiles: "CC1CCCC(C)C2CC(C)(C)C2CC1", stereo: ignore}
        method:
          - {line: B is the solver's own i-Cy with two molecules of H2 added., points: 2}

  - id: 1.2
    points: 3
    source: >-
      Scheme p. 2 for the points. Descriptors from the copy, and worked out again from the figure. The copy writes OH
      for the figure's CH2OH, which changes no descriptor.
    solution: The stereocentres are C1 (R), C4 (S) and C_alpha (R).
    slots:
      - id: stereocentres
        called: [stereocenters, stereocenters in compound C, stereocentres in compound C]
        ask: every atom that is a stereocentre
        kind: choice
        options: [C1, C2, C3, C4, C_alpha]
        points: 1.5
        key: {correct: [C1, C4, C_alpha]}
        tally: {right: 0.5, wrong: -1}
      - id: descriptors
        ask: each atom's descriptor, or none if it is no stereocentre
        kind: choice
        options: [R, S, none]
        slots:
          - {id: C1, points: 0.5, key: {correct: R}}
          - {id: C2, points: 0, key: {correct: none}}
          - {id: C3, points: 0, key: {correct: none}}
          - {id: C4, points: 0.5, key: {correct: S}}
          - {id: C_alpha, called: [Cα], points: 0.5, key: {correct: R}}

  - id: 1.3
    points: 6
    source: Scheme p. 2 for the points. Structures from the figure; the copy's SMILES have a carbon too many.
    erratum: >-
      Each SMILES in the question has one ring carbon too many. D is COC(=O)CC12CCCC(C)(C=CC1O)C2,
      G is OCCC12CCCC(C)(C=CC1=O)C2 and H is OC(=O)CC12CCCC(C)(C=CC1=O)C2.
    solution: >-
      D loses methanol to give the lactone E, O=C1CC23CCCC(C)(C=CC2O1)C3, which is reduced to the diol F,
      OCCC12CCCC(C)(C=CC1O)C2.
    slots:
      - id: E
        called: [compound E]
        ask: the SMILES of E
        kind: structure
        points: 3
        key: {smiles: "O=C1CC23CCCC(C)(C=CC2O1)C3", stereo: ignore}
        tiers: [{key: {smiles: "OC(=O)CC12CCCC(C)(C=CC1O)C2"}, points: 1, reason: the open hydroxy acid}]
      - id: F
        called: [compound F]
        ask: the SMILES of F
        kind: structure
        points: 3
        key: {smiles: "OCCC12CCCC(C)(C=CC1O)C2", stereo: ignore}
        tiers: [{key: {smiles: "O=CCC12CCCC(C)(C=CC1O)C2"}, points: 1, reason: reduced only as far as the aldehyde}]

  - id: 1.4
    points: 2
    relies_on: [1.3]
    source: Scheme p. 2.
    solution: Only MnO2 oxidises the allylic alcohol and leaves the primary one.
    slots:
      - id: reagents
        ask: every reagent that suits step 1
        kind: choice
        options: &oxidants {A: PCC, B: "K2Cr2O7, H2SO4, H2O", C: MnO2, D: "(i) OsO4, (ii) KHSO3"}
        key: {correct: C}

  - id: 1.5
    points: 2
    relies_on: [1.3]
    source: Scheme p. 2.
    solution: Only aqueous acidic dichromate takes the primary alcohol to the acid.
    slots:
      - {id: reagents, ask: every reagent that suits step 2, kind: choice, options: *oxidants, key: {correct: B}}

  - id: 1.6
    points: 8
    source: >-
      Scheme p. 3 for the points. Structures from the figure. The copy has another scaffold, and Me2CuLi where the
      figure has Et2CuLi; only the ethyl ketone closes to the enone that the figure shows next.
    erratum: >-
      Disregard the list of transformations and any name given for H, and answer with SMILES.
      H is OC(=O)CC12CCCC(C)(C=CC1=O)C2. H gives I with (i) H2, Pd/C; (ii) CH3OH, H+. I gives J with
      (i) HOCH2CH2OH, H+; (ii) NaOH, H2O. J gives K with (i) SOCl2; (ii) Et2CuLi; (iii) H+, H2O. Hot aqueous NaOH turns
      K into CC1=C2CCC3(C)CCCC2(CC1=O)C3.
    solution: >-
      I is the keto ester COC(=O)CC12CCCC(C)(CCC1=O)C2, J the acetal acid OC(=O)CC12CCCC(C)(CCC13OCCO3)C2, and K the
      diketone CCC(=O)CC12CCCC(C)(CCC1=O)C2.
    slots:
      - id: I
        called: [compound I]
        ask: the SMILES of I
        kind: structure
        points: 3
        key: {smiles: "COC(=O)CC12CCCC(C)(CCC1=O)C2", stereo: ignore}
        tiers:
          - {key: {smiles: "OC(=O)CC12CCCC(C)(CCC1=O)C2"}, points: 2, reason: the acid is not esterified}
          - {key: {smiles: "COC(=O)CC12CCCC(C)(C=CC1=O)C2"}, points: 1, reason: the alkene is not reduced}
      - id: J
        called: [compound J]
        ask: the SMILES of J
        kind: structure
        points: 2
        key: {smiles: "OC(=O)CC12CCCC(C)(CCC13OCCO3)C2", stereo: ignore, salts: parent}
        tiers:
          - {key: {smiles: "OC(=O)CC12CCCC(C)(CCC1=O)C2"}, points: 1, reason: the acetal is missing}
          - {key: {smiles: "COC(=O)CC12CCCC(C)(CCC13OCCO3)C2"}, points: 1, reason: the ester is not hydrolysed}
          - {key: {smiles: "OCCOC(=O)CC12CCCC(C)(CCC1=O)C2"}, points: 0.5, reason: a glycol ester instead of the acetal}
        method:
          - {line: The structure is right except for a wrongly drawn acetal., points: 1}
      - id: K
        called: [compound K]
        ask: the SMILES of K
        kind: structure
        points: 3
        key: {smiles: "CCC(=O)CC12CCCC(C)(CCC1=O)C2", stereo: ignore}
        tiers:
          - {key: {smiles: "CCC(=O)CC12CCCC(C)(CCC13OCCO3)C2"}, points: 2, reason: the acetal is not removed}
          - {key: {smiles: "ClC(=O)CC12CCCC(C)(CCC1=O)C2"}, points: 1, reason: stops at the acid chloride}
          - {key: {smiles: "CC1C2(O)CCC3(C)CCCC2(CC1=O)C3"}, points: 1, reason: the aldol ring is already closed}

  - id: 1.7
    points: 2
    source: >-
      Scheme p. 3 for the points. Both trienes are the copy's, placed on the figure's skeleton; either is protonated
      to the allyl cation that closes to Y.
    erratum: &humulene >-
      Disregard the question's descriptions of the structures. Hu is CC1(C)C=CCC(C)=CCCC(C)=CC1, and X has the same
      carbon skeleton. The carbon skeleton of the cation Y, written without its charge, is CC1(C)CC2C(C1)C1(C)CCCC(C)C21.
      alpha-Ca is CC1(C)CC2C(C1)C1(C)CCCC2(C)C1O.
    solution: >-
      One double bond moves into conjugation. X is CC1(C)CC=CC(C)=CCCC(C)=CC1 or CC1(C)C=CC=C(C)CCCC(C)=CC1.
    slots:
      - id: X
        ask: the SMILES of X, with its double bonds; their geometry is not marked
        kind: structure
        key: {smiles: "CC1(C)CC=CC(C)=CCCC(C)=CC1", stereo: ignore}
        tiers: [{key: {smiles: "CC1(C)C=CC=C(C)CCCC(C)=CC1"}, reason: the other accepted triene}]
        method:
          - {line: "Has one double bond misplaced, missing or extra, or has all three mirrored.", points: 1}

  - id: 1.8
    points: 2
    source: >-
      Scheme pp. 3-4 for the points. The charge's place is derived from the figure: only this cation gives alpha-Ca by
      one 1,2-shift. The copy takes Y for the skeleton of alpha-Ca, and so puts the charge elsewhere.
    erratum: *humulene
    solution: >-
      Y is the tertiary cation CC1(C)CC2C(C1)C1(C)CCC[C+](C)C21. A cyclobutane bond migrates to the charge, and water
      traps the new cation.
    slots:
      - id: Y
        ask: the SMILES of Y, with its charge
        kind: structure
        key: {smiles: "CC1(C)CC2C(C1)C1(C)CCC[C+](C)C21", stereo: ignore}

  - id: 1.9
    points: 2
    relies_on: [1.7, 1.8]
    source: Scheme p. 4 for the points. Atoms from the copy's reference, and traced again from the figure.
    erratum: >-
      The list marks one wrong atom. In its numbering, the circled atoms of Hu are 3, 4, 5, 9 and 10.
    solution: Atoms 3, 4, 5, 9 and 10 of Hu become R2, C_OH, R3, L3 and L2.
    slots:
      - id: atoms
        ask: the five atoms of alpha-Ca
        kind: choice
        options: [top, L2, R2, L3, R3, C_OH, L4, R4, B1]
        key: {correct: [L2, R2, L3, R3, C_OH]}
        # Five right earn 2, and four right with at most one wrong earn 1. More than five ticks earn nothing.
        tally: {wrong: -0.1, table: {5: 2, 4.1: 0, 3.9: 1}}
