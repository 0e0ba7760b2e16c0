# "Rapamycin" as a source is its published structure, InChIKey QFJCIRLUMZQUOT-HPLJOQBZSA-N. The scheme (pp. 5, 7) says
# that the stereochemistry in this problem follows from it.
id: 2
title: Rapamycin
points: 67
weight: 6.5
parts:
  - id: 2.1a
    points: 8
    source: >-
      Scheme p. 5 for the points. The projection is the copy's reference. It has the S configuration, as C27 of
      rapamycin requires and the copy's 2.1b says; the copy's question here says R.
    erratum: The alpha carbon of A has the S configuration, not R (priorities OMe > CHO > R1 > H).
    solution: >-
      Seen from the carbonyl carbon with =O up, OMe points left, R1 to the upper right and H to the lower right. The
      nucleophile comes from the lower right, anti to OMe and past H.
    slots:
      - id: projection
        ask: the groups on the rear (alpha) carbon, seen from the carbonyl carbon with =O pointing straight up
        kind: choice
        options:
          P1: H left, OMe upper right, R1 lower right
          P2: H left, R1 upper right, OMe lower right
          P3: H right, OMe upper left, R1 lower left
          P4: H right, R1 upper left, OMe lower left
          P5: OMe left, H upper right, R1 lower right
          P6: OMe left, R1 upper right, H lower right
          P7: OMe right, H upper left, R1 lower left
          P8: OMe right, R1 upper left, H lower left
          P9: R1 left, H upper right, OMe lower right
          P10: R1 left, OMe upper right, H lower right
          P11: R1 right, H upper left, OMe lower left
          P12: R1 right, OMe upper left, H lower left
        points: 6
        key: {correct: P6}
        tiers:
          - {key: {correct: P7}, points: 4, reason: this rotamer leads to attack on the wrong face}
          - {key: {correct: P5}, points: 2, reason: &mirror OMe is perpendicular but the configuration is wrong}
          - {key: {correct: P8}, points: 2, reason: *mirror}
          - {key: {correct: P1}, points: 2, reason: &turned the configuration is right but OMe is not perpendicular}
          - {key: {correct: P4}, points: 2, reason: *turned}
          - {key: {correct: P9}, points: 2, reason: *turned}
          - {key: {correct: P12}, points: 2, reason: *turned}
      - id: approach
        ask: the group on the rear carbon that the nucleophile passes closest to
        kind: choice
        options: [H, OMe, R1]
        points: 2
        key: {correct: H}

  - id: 2.1b
    points: 4
    needs_figure: true
    relies_on: [2.1a]
    source: Scheme p. 5.
    solution: >-
      The vinyl carbon of B adds to the aldehyde and keeps its alkene geometry. The new OH is anti to OMe, as at C28 and
      C27 of rapamycin. Nothing else changes. The minor isomer, with the OH inverted, is worth 2 points.
    slots:
      - id: C
        called: [compound C]
        ask: the SMILES of C, with all stereochemistry
        kind: structure
        no_key: >-
          The sources do not pin C down. The copy gives A two different sets of descriptors, its B does not fit
          rapamycin's chain, and the two OPMB centres are ketones in rapamycin.
        method:
          - {line: "The new OH is anti to OMe, or the structure is the minor isomer.", points: 1}
          - {line: "The OH and OMe carbons are as C28 and C27 of rapamycin, or the structure is the minor isomer.", points: 1}

  - id: 2.2a
    points: 15
    source: >-
      Scheme p. 6: 5 points each for the aldehyde's approach, the enolate's geometry and the aldehyde's conformation.
      The face follows from F (see 2.2b).
    erratum: &aldol >-
      The question omits the reactants, and its note on R2 is wrong. D is the aldehyde O=CC[R2], where R2 is the rest of
      the chain. E is CO[C@@H]1C[C@H](CCC(=O)N2C(=O)O[C@@H](c3ccccc3)[C@H]2C)CC[C@H]1O[Si](C)(C)C(C)(C)C, and reacts as
      its dibutylboron enolate.
    solution: >-
      The Z enolate holds its alpha substituent pseudo-axial, the aldehyde's chain lies pseudo-equatorial, and the
      auxiliary directs attack to the aldehyde's Re face.
    slots:
      - id: transition state
        ask: >-
          the chair in words, without the numbered positions: the groups on each ring carbon, how each one lies, and
          which faces of the reactants meet
        kind: text
        no_key: >-
          The sources do not pin the template down. The scheme's text shows three of its six boxes, and the copy's
          reference answer contradicts them.
        method:
          - {line: "The enolate meets the aldehyde's Re face, however that is put.", points: 5}
          - {line: "The enolate is Z, so the alkyl group on its alpha carbon lies axial.", points: 5}
          - {line: The aldehyde's chain lies equatorial and its hydrogen axial., points: 5}

  - id: 2.2b
    points: 4
    relies_on: [2.2a]
    source: >-
      Scheme p. 7 for the points. Connectivity and the (4R,5S) auxiliary from the copy's reference. The other centres
      are rapamycin's, and the two new ones are also those of the Evans syn adduct of that auxiliary.
    erratum: *aldol
    solution: >-
      F is the Evans syn adduct, (2R,3S):
      [R2]C[C@H](O)[C@@H](C[C@@H]1CC[C@@H](O[Si](C)(C)C(C)(C)C)[C@H](OC)C1)C(=O)N1C(=O)O[C@@H](c2ccccc2)[C@H]1C.
    slots:
      - id: F
        called: [compound F]
        ask: the SMILES of F, with all stereochemistry and with [R2] for R2
        kind: structure
        key:
          smiles: "[R2]C[C@H](O)[C@@H](C[C@@H]1CC[C@@H](O[Si](C)(C)C(C)(C)C)[C@H](OC)C1)C(=O)N1C(=O)O[C@@H](c2ccccc2)[C@H]1C"
        tiers:
          - key: {smiles: "[R2]C[C@H](O)[C@@H](CC1CCC(O[Si](C)(C)C(C)(C)C)C(OC)C1)C(=O)N1C(=O)OC(c2ccccc2)C1C", extra_stereo: true}
            points: 2
            reason: the two new centres are right, but another is wrong or missing
          - key: {smiles: "[R2]C[C@@H](O)[C@H](CC1CCC(O[Si](C)(C)C(C)(C)C)C(OC)C1)C(=O)N1C(=O)OC(c2ccccc2)C1C", extra_stereo: true}
            points: 1
            reason: the two new centres are syn, but both inverted
        method:
          - {line: The new centres are syn., points: 1}
          - {line: "The new centres are 2R,3S.", points: 1}
          - {line: "The new centres are 2R,3S, and there is only one slip in the groups that do not react.", points: 1}

  - id: 2.3a
    points: 4
    source: Scheme p. 8 for the points. Monomers from the copy's reference; they follow from the chain's methyl groups.
    solution: Modules 1, 3 and 4 take methylmalonyl-CoA and module 2 takes malonyl-CoA, each as the carboxylate.
    slots:
      - id: monomers
        ask: the SMILES of each module's monomer, with its charge and with * for CoA
        kind: structure
        slots:
          - id: Module 1
            called: [Monomer 1]
            points: 1
            key: &methylmalonyl {smiles: "*SC(=O)C(C)C(=O)[O-]", stereo: ignore}
          - {id: Module 2, called: [Monomer 2], points: 1, key: {smiles: "*SC(=O)CC(=O)[O-]"}}
          - {id: Module 3, called: [Monomer 3], points: 1, key: *methylmalonyl}
          - {id: Module 4, called: [Monomer 4], points: 1, key: *methylmalonyl}

  - id: 2.3b
    points: 8
    source: Scheme p. 8 for the points. Enzymes from the copy's reference; they follow from each beta carbon's state.
    solution: Module 1 needs KR, DH and ER; module 2 KR; module 3 none; module 4 KR and DH.
    slots:
      - id: enzymes
        ask: every further enzyme that each module needs, or X for none
        kind: choice
        options: [KR, DH, ER, X]
        slots:
          - {id: Module 1, points: 2, key: {correct: [KR, DH, ER]}}
          - {id: Module 2, points: 2, key: {correct: KR}}
          - {id: Module 3, points: 2, key: {correct: X}}
          - {id: Module 4, points: 2, key: {correct: [KR, DH]}}

  - id: 2.3c
    points: 6
    relies_on: [2.3a, 2.3b]
    source: Scheme p. 8 for the points. Connectivity from the copy's reference, configurations from rapamycin.
    erratum: >-
      The words wedged and dashed fix no configuration without the drawing. With * for ACP, Structure 4 is
      *SC(=O)/C(C)=C/[C@@H](C)C(=O)C[C@H](O)[C@H](C)C[C@@H]1CC[C@@H](O)[C@H](O)C1.
    solution: >-
      Each intermediate is Structure 4 cut back by two chain carbons more, as a thioester, with the remaining centres
      unchanged: *SC(=O)[C@H](C)C[C@@H]1CC[C@@H](O)[C@H](O)C1, then
      *SC(=O)C[C@H](O)[C@H](C)C[C@@H]1CC[C@@H](O)[C@H](O)C1, then
      *SC(=O)[C@@H](C)C(=O)C[C@H](O)[C@H](C)C[C@@H]1CC[C@@H](O)[C@H](O)C1.
    slots:
      - id: chains
        ask: the SMILES of each intermediate, with all stereochemistry and with * for ACP
        kind: structure
        slots:
          - id: Rectangle 1
            points: 2
            key: {smiles: "*SC(=O)[C@H](C)C[C@@H]1CC[C@@H](O)[C@H](O)C1"}
          - id: Rectangle 2
            points: 2
            key: {smiles: "*SC(=O)C[C@H](O)[C@H](C)C[C@@H]1CC[C@@H](O)[C@H](O)C1"}
            method: &carried
              - {line: The only error is carried forward from the solver's own previous rectangle., points: 2}
          - id: Rectangle 3
            points: 2
            key: {smiles: "*SC(=O)[C@@H](C)C(=O)C[C@H](O)[C@H](C)C[C@@H]1CC[C@@H](O)[C@H](O)C1"}
            method: *carried

  - id: 2.4
    points: 18
    source: >-
      Scheme p. 10 for the points and for the counts 14, 7 and 7. Labelling of a, b and c from the copy. The atoms are
      derived by cutting rapamycin's chain into two-carbon units from C8.
    erratum: >-
      The chain in the question is not rapamycin's; disregard it and its numbering. Rapamycin's chain runs
      N-C8(=O)-C9(=O)-C10(OH)-C11H(Me)-C12H2-C13H2-C14H-C15H2-C16H(OMe)-C17(Me)=C18H-C19H=C20H-C21H=C22H-C23H(Me)-C24H2-C25H(Me)-C26(=O)-C27H(OMe)-C28H(OH)-C29(Me)=C30H-C31H(Me)-C32(=O)-C33H2-C34H(OR)-C35H(Me)-C36H2-C37.
      An oxygen bridges C10 and C14. C37 to C42 are the cyclohexane ring, with OMe on C39 and OH on C40. C1 to C6 and
      N are pipecolic acid, whose C1 is esterified at C34 and whose N is acylated by the last carbon of the growing chain,
      C8. Me11 is the methyl carbon on C11, OMe16 the methoxy carbon on C16, and so on.
    solution: >-
      Propionate labels each methyl branch and the carbon that bears it: C11, C17, C23, C25, C29, C31 and C35.
      [1-13C]acetate labels C8, C12, C14, C18, C20, C26 and C32, and [2-13C]acetate the carbon after each of these.
    slots:
      - id: a
        ask: &labelled every carbon that this starting material labels
        kind: choice
        options: &carbons [
          C1, C2, C3, C4, C5, C6, C8, C9, C10, C11, C12, C13, C14, C15, C16, C17, C18, C19, C20, C21, C22, C23, C24,
          C25, C26, C27, C28, C29, C30, C31, C32, C33, C34, C35, C36, C37, C38, C39, C40, C41, C42,
          Me11, Me17, Me23, Me25, Me29, Me31, Me35, OMe16, OMe27, OMe39]
        points: 6
        key: {correct: [C11, C17, C23, C25, C29, C31, C35, Me11, Me17, Me23, Me25, Me29, Me31, Me35]}
        tally: {table: {14: 6, 12: 5, 10: 4, 8: 3, 6: 2, 4: 1}}
      - id: acetates
        ask: *labelled
        kind: choice
        options: *carbons
        slots:
          - id: b
            points: 6
            key: &carboxyl {correct: [C8, C12, C14, C18, C20, C26, C32]}
            tally: &of-seven {table: {7: 6, 6: 5, 5: 4, 4: 3, 3: 2, 2: 1}}
          - {id: c, points: 6, key: &methyl {correct: [C9, C13, C15, C19, C21, C27, C33]}, tally: *of-seven}
        listed: [{keys: [*methyl, *carboxyl], points: 6, reason: b and c are swapped}]
