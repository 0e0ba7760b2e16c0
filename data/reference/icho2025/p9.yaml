id: 9
title: Transketolase and transaldolase
points: 38
weight: 7
parts:
  - id: 9.1
    points: 2
    source: Scheme p. 39 for the points. The letters and the answer are the copy's.
    solution: The hydrogen at C2, between N and S, is exchanged. That is option B.
    slots:
      - {id: compound 4, ask: the letter of compound 4, kind: choice, options: [A, B, C, D], key: {correct: B}}

  - id: 9.2
    points: 6
    relies_on: [9.1]
    source: Scheme pp. 39-40 for the points. Structures from the copy's names; its SMILES of 3 has a carbon too many.
    solution: >-
      3 is the ylide or carbene C[n+]1[c-]scc1C. 6 is its adduct with benzaldehyde, C[n+]1c(C(O)c2ccccc2)scc1C, and 8
      the adduct with two, C[n+]1c(C(O)(c2ccccc2)C(O)c2ccccc2)scc1C.
    slots:
      - id: "3"
        called: [compound 3, intermediate 3]
        ask: the SMILES of 3
        kind: structure
        points: 2
        key: {smiles: "C[n+]1[c-]scc1C"}
        tiers:
          - {key: {smiles: "CN1[C]SC=C1C"}, reason: &resonance a resonance form}
          - {key: {smiles: "Cn1[c-][s+]cc1C"}, reason: *resonance}
        method:
          - {line: Is 2 without the hydrogen that the solver wrongly chose in 9.1., points: 2}
      - id: "6"
        called: [compound 6, intermediate 6]
        ask: the SMILES of 6
        kind: structure
        points: 2
        key: {smiles: "C[n+]1c(C(O)c2ccccc2)scc1C", stereo: ignore}
        tiers:
          - {key: {smiles: "Cn1c(C(O)c2ccccc2)[s+]cc1C"}, reason: *resonance}
          - {key: {smiles: "CN1[C+](C(O)c2ccccc2)SC=C1C"}, reason: *resonance}
        method:
          - {line: "Is right but for a missing charge, or follows from the solver's own wrong 3.", points: 1}
          - {line: Is right but for a missing charge., points: 0.5}
      - id: "8"
        called: [compound 8, intermediate 8]
        ask: the SMILES of 8
        kind: structure
        points: 2
        key: {smiles: "C[n+]1c(C(O)(c2ccccc2)C(O)c2ccccc2)scc1C", stereo: ignore}
        tiers:
          - {key: {smiles: "Cn1c(C(O)(c2ccccc2)C(O)c2ccccc2)[s+]cc1C"}, reason: *resonance}
          - {key: {smiles: "CN1[C+](C(O)(c2ccccc2)C(O)c2ccccc2)SC=C1C"}, reason: *resonance}
        method:
          - {line: Is right but for a missing charge., points: 1.5}

  - id: 9.3
    points: 2
    source: >-
      Scheme p. 40. Its 0.5 for a missing charge is read as a deduction, as in 9.2 and 9.5 and as the copy reads it.
      The structure is the copy's, and is what 10 + 11 - 12 leaves.
    solution: 13 is the five-carbon ketose xylulose 5-phosphate, OCC(=O)C(O)C(O)COP(=O)([O-])[O-].
    slots:
      - id: "13"
        called: [compound 13]
        ask: the SMILES of 13, with the phosphate as OP(=O)([O-])[O-]
        kind: structure
        key: {smiles: "OCC(=O)C(O)C(O)COP(=O)([O-])[O-]", stereo: ignore}
        tiers:
          - {key: {smiles: OCC(=O)C(O)C(O)COP}, reason: &short the exam's short form of the phosphate}
          - &uncharged {key: {salts: parent}, points: 1.5, reason: a charge is missing}

  - id: 9.4
    points: 6
    relies_on: [9.3]
    source: Scheme p. 41 for the points. Structures from the copy's reference, checked by the balance of each step.
    solution: >-
      15 is the thiazolium adduct at C2 of 10, [R1][n+]1c(C)c([R2])sc1C(O)(CO)C(O)C(O)C(O)C(O)COP. 16 is the enamine
      [R1]N1C(C)=C([R2])SC1=C(O)CO. 17 is its adduct with 11, [R1][n+]1c(C)c([R2])sc1C(O)(CO)C(O)C(O)COP.
    slots:
      - id: intermediates
        ask: the SMILES of each intermediate, with [R1], [R2], and any phosphate as OP(=O)([O-])[O-]
        kind: structure
        slots:
          - id: "15"
            called: [intermediate 15]
            points: 2
            key:
              smiles: "[R1][n+]1c(C)c([R2])sc1C(O)(CO)C(O)C(O)C(O)C(O)COP(=O)([O-])[O-]"
              stereo: ignore
              groups: &thiamine {R1: "*Cc1cnc(C)nc1N", R2: "*CCOP(=O)([O-])OP(=O)([O-])[O-]"}
            tiers:
              - {key: {smiles: "[R1][n+]1c(C)c([R2])sc1C(O)(CO)C(O)C(O)C(O)C(O)COP"}, reason: *short}
              - {key: {smiles: "[R1][n+]1c(C)c([R2])sc1C(O)(CO)C(O)C(O)C(O)C(O)COP(=O)(O)O"}, reason: &acid the phosphate as its acid}
            method: &follows
              - {line: "Is a resonance form of the reference, or follows correctly from the solver's own earlier error.", points: 2}
          - id: "16"
            called: [intermediate 16]
            points: 2
            key: {smiles: "[R1]N1C(C)=C([R2])SC1=C(O)CO", stereo: ignore, groups: *thiamine}
            tiers: [{key: {smiles: "[R1][n+]1c(C)c([R2])sc1[C-](O)CO"}, reason: *resonance}]
            method: *follows
          - id: "17"
            called: [intermediate 17]
            points: 2
            key:
              smiles: "[R1][n+]1c(C)c([R2])sc1C(O)(CO)C(O)C(O)COP(=O)([O-])[O-]"
              stereo: ignore
              groups: *thiamine
            tiers:
              - {key: {smiles: "[R1][n+]1c(C)c([R2])sc1C(O)(CO)C(O)C(O)COP"}, reason: *short}
              - {key: {smiles: "[R1][n+]1c(C)c([R2])sc1C(O)(CO)C(O)C(O)COP(=O)(O)O"}, reason: *acid}
            method: *follows

  - id: 9.5
    points: 10
    source: Scheme p. 43 for the points. Structures from the copy's reference, checked by the balance of each step.
    solution: >-
      21 is the amine [R]N. 22 is its imine with 10, OCC(=N[R])C(O)C(O)C(O)C(O)COP, and 23 the iminium ion of 22. 24 is
      the enamine OCC(N[R])=CO. 25 is the iminium ion of 19, OCC(=[NH+][R])C(O)C(O)C(O)COP.
    slots:
      - id: intermediates
        ask: the SMILES of each intermediate, with [R], and any phosphate as OP(=O)([O-])[O-]
        kind: structure
        slots:
          - {id: "21", called: [intermediate 21, structure 21], points: 2, key: {smiles: "[R]N"}}
          - id: "22"
            called: [intermediate 22, structure 22]
            points: 2
            key: {smiles: "OCC(=N[R])C(O)C(O)C(O)C(O)COP(=O)([O-])[O-]", stereo: ignore}
            tiers:
              - {key: {smiles: "OCC(=N[R])C(O)C(O)C(O)C(O)COP"}, reason: *short}
              - {<<: *uncharged, key: {smiles: "OCC(=N[R])C(O)C(O)C(O)C(O)COP(=O)(O)O"}}
            method: *follows
          - id: "23"
            called: [intermediate 23, structure 23]
            points: 2
            key: {smiles: "OCC(=[NH+][R])C(O)C(O)C(O)C(O)COP(=O)([O-])[O-]", stereo: ignore}
            tiers:
              - {key: {smiles: "OCC(=[NH+][R])C(O)C(O)C(O)C(O)COP"}, reason: *short}
              - *uncharged
              - {<<: *uncharged, key: {smiles: "OCC(=N[R])C(O)C(O)C(O)C(O)COP"}}
            method: *follows
          - id: "24"
            called: [intermediate 24, structure 24]
            points: 2
            key: {smiles: "OCC(N[R])=CO", stereo: ignore}
            tiers: [{key: {smiles: "OCC(=[NH+][R])[CH-]O"}, reason: *resonance}]
            method: *follows
          - id: "25"
            called: [intermediate 25, structure 25]
            points: 2
            key: {smiles: "OCC(=[NH+][R])C(O)C(O)C(O)COP(=O)([O-])[O-]", stereo: ignore}
            tiers:
              - {key: {smiles: "OCC(=[NH+][R])C(O)C(O)C(O)COP"}, reason: *short}
              - *uncharged
              - {<<: *uncharged, key: {smiles: "OCC(=N[R])C(O)C(O)C(O)COP"}}
            method: *follows

  - id: 9.6
    points: 12
    source: >-
      Scheme p. 45, with the steps spelt out by the copy. The scheme heads the part with 12 points but lists 2.5 for each
      of four steps, with 2 after one mistake and 1 after two; these are scaled by 1.2. It accepts other routes, so the
      form asks for the shortest, of which there is one.
    solution: "A3 + K3 -> K6 (TA); K6 + A3 -> A4 + K5 (TK); A4 + K3 -> K7 (TA); K7 + A3 -> A5 + K5 (TK)."
    slots:
      - id: step 1
        ask: step 1 of the shortest sequence
        kind: choice
        options: &sugars [A3, A4, A5, A6, A7, K3, K4, K5, K6, K7]
        points: 3
        tally: &of-three {wrong: 0, table: {3: 3, 2: 2.4, 1: 1.2}}
        slots:
          - {id: step 1 substrates, key: {correct: [A3, K3]}}
          - {id: step 1 products, key: {correct: [K6]}}
          - {id: step 1 enzyme, options: [TA, TK], key: {correct: TA}}
      - id: step 2
        ask: step 2 of the shortest sequence
        kind: choice
        options: *sugars
        points: 3
        tally: *of-three
        slots:
          - {id: step 2 substrates, key: {correct: [A3, K6]}}
          - {id: step 2 products, key: {correct: [A4, K5]}}
          - {id: step 2 enzyme, options: [TA, TK], key: {correct: TK}}
      - id: step 3
        ask: step 3 of the shortest sequence
        kind: choice
        options: *sugars
        points: 3
        tally: *of-three
        slots:
          - {id: step 3 substrates, key: {correct: [A4, K3]}}
          - {id: step 3 products, key: {correct: [K7]}}
          - {id: step 3 enzyme, options: [TA, TK], key: {correct: TA}}
      - id: step 4
        ask: step 4 of the shortest sequence
        kind: choice
        options: *sugars
        points: 3
        tally: *of-three
        slots:
          - {id: step 4 substrates, key: {correct: [A3, K7]}}
          - {id: step 4 products, key: {correct: [A5, K5]}}
          - {id: step 4 enzyme, options: [TA, TK], key: {correct: TK}}
