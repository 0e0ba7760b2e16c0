id: 3
title: Palladium cages and lanterns
points: 111
weight: 7.5
parts:
  - id: 3.1
    points: 6
    source: >-
      Scheme p. 11 for the three angles, and the copy's reference for whose they are. The copy names a linear A, which
      cannot give 0. No source has the real A as text, so the erratum's is our stand-in.
    erratum: >-
      The name given for ligand A is not that of the exam's drawing. Take A to be 1,3-di(pyridin-3-yl)benzene, a
      stand-in with the same smallest angle.
    solution: A can point both lone pairs the same way (0°). B is fixed at 120° and C at 180°.
    slots:
      - id: angles
        ask: each ligand's smallest angle, as the nearest of 0, 30, 45, 60, 90, 120, 135 and 180
        kind: number
        unit: degree
        slots:
          - {id: A, called: [Ligand A], points: 2, key: {value: 0, abs_tol: 0}}
          - {id: B, called: [Ligand B], points: 2, key: {value: 120, abs_tol: 0}}
          - {id: C, called: [Ligand C], points: 2, key: {value: 180, abs_tol: 0}}

  - id: 3.2
    points: 4
    source: Scheme p. 11.
    solution: A larger heteroatom opens the angle, so F < D < E.
    slots:
      - id: ranking
        ask: all three ligands from the smallest angle to the largest, joined by <
        kind: choice
        options: [D, E, F]
        key: {correct: [F, D, E], order: increasing}
        tiers: [{key: {correct: [E, D, F]}, points: 2, reason: the order is reversed}]

  - id: 3.3
    points: 4
    source: Scheme p. 11. F3 is given, and earns nothing.
    solution: The cuboctahedron has V = 12, E = 24, F = 14 and F4 = 6.
    slots:
      - {id: V, ask: the number of vertices, kind: number, points: 1, key: {value: 12, abs_tol: 0}}
      - {id: E, ask: the number of edges, kind: number, points: 1, key: {value: 24, abs_tol: 0}}
      - {id: F, ask: the number of faces, kind: number, points: 1, key: {value: 14, abs_tol: 0}}
      - {id: F3, ask: the number of triangular faces, kind: number, points: 0, key: {value: 8, abs_tol: 0}}
      - {id: F4, ask: the number of square faces, kind: number, points: 1, key: {value: 6, abs_tol: 0}}

  - id: 3.4
    points: 5
    source: Scheme p. 11. F3 is given, and earns nothing.
    solution: (h, k) is (2, 0) or (0, 2). V = 24, E = 48, F = 26 and F4 = 18.
    slots:
      - {id: larger index, ask: the larger of h and k, kind: number, points: 1, key: {value: 2, abs_tol: 0}}
      - {id: V, ask: the number of vertices, kind: number, points: 1, key: {value: 24, abs_tol: 0}}
      - {id: E, ask: the number of edges, kind: number, points: 1, key: {value: 48, abs_tol: 0}}
      - {id: F, ask: the number of faces, kind: number, points: 1, key: {value: 26, abs_tol: 0}}
      - {id: F3, ask: the number of triangular faces, kind: number, points: 0, key: {value: 8, abs_tol: 0}}
      - {id: F4, ask: the number of square faces, kind: number, points: 1, key: {value: 18, abs_tol: 0}}

  - id: 3.5
    points: 40
    source: >-
      Scheme pp. 12-13 for the points. Structures from the copy's names, checked against the formulas of H, I and J.
      Both allow J to be alkylated on nitrogen. The listed wrong isomers of I are our examples of the scheme's classes.
    solution: >-
      Double conjugate addition gives H, COC(=O)C=C(Nc1cccc(NC(=CC(=O)OC)C(=O)OC)c1F)C(=O)OC. Two ring closures give I,
      COC(=O)c1cc(O)c2cc3c(O)cc(C(=O)OC)nc3c(F)c2n1, or its pyridone. J is the bis(isobutyl ether) of I, K the diacid of
      J, and L the diamide of K with 3-aminopyridine.
    slots:
      - id: H
        called: [compound H]
        ask: the SMILES of H
        kind: structure
        points: 8
        key: {smiles: "COC(=O)C=C(Nc1cccc(NC(=CC(=O)OC)C(=O)OC)c1F)C(=O)OC", stereo: ignore, tautomers: true}
        method:
          - {line: The structure is right but for one trivial slip., points: 6}
      - id: I
        called: [compound I]
        ask: the SMILES of I
        kind: structure
        points: 10
        key: {smiles: "COC(=O)c1cc(O)c2cc3c(O)cc(C(=O)OC)nc3c(F)c2n1", stereo: ignore, tautomers: true}
        tiers:
          - {key: {smiles: "COC(=O)C1=CC(=O)N1c1cccc(N2C(=O)C=C2C(=O)OC)c1F"}, points: 4, reason: four-membered lactams}
          - {key: {smiles: "COC(=O)C=C1Nc2c(F)c3NC(=CC(=O)OC)C(=O)c3cc2C1=O"}, points: 4, reason: five-membered rings}
        method:
          - {line: "Is a lactam or indole of the right formula, has one trivial slip only, or follows from the solver's H.", points: 4}
          - {line: "Is right but for one trivial slip, or follows from the solver's own H.", points: 2}
          - {line: "Is right but for one trivial slip, or follows from the solver's own H and is C16H11FN2O6.", points: 2}
          - {line: Follows without a slip from the solver's own wrong H and is C16H11FN2O6., points: 2}
      - id: J
        called: [compound J]
        ask: the SMILES of J
        kind: structure
        points: 6
        key: {smiles: "COC(=O)c1cc(OCC(C)C)c2cc3c(OCC(C)C)cc(C(=O)OC)nc3c(F)c2n1"}
        tiers:
          - key: {smiles: "COC(=O)c1cc(=O)c2cc3c(=O)cc(C(=O)OC)n(CC(C)C)c3c(F)c2n1CC(C)C"}
            reason: the pyridone alkylated on nitrogen
          - {key: {smiles: "COC(=O)c1cc(OC(C)C)c2cc3c(OC(C)C)cc(C(=O)OC)nc3c(F)c2n1"}, points: 5, reason: isopropyl for isobutyl}
          - key: {smiles: "COC(=O)c1cc(OCC(C)C)c2cc3c(O)cc(C(=O)OC)nc3c(F)c2n1", tautomers: true}
            points: 4
            reason: only one side is alkylated
        method:
          - {line: Has isobutyl groups on O or N., points: 2}
          - {line: They replace OH or NH hydrogens of the solver's own I., points: 2}
          - {line: "Every acidic OH or NH of that I is alkylated (a pyridone NH counts), and no other.", points: 2}
      - id: K
        called: [compound K]
        ask: the SMILES of K
        kind: structure
        points: 6
        key: {smiles: "OC(=O)c1cc(OCC(C)C)c2cc3c(OCC(C)C)cc(C(=O)O)nc3c(F)c2n1", salts: parent}
        method:
          - {line: "Is the solver's own J with every base-labile group hydrolysed, but for one trivial slip at most.", points: 4}
          - {line: Is that product with no slip., points: 2}
      - id: L
        called: [ligand L, compound L]
        ask: the SMILES of L
        kind: structure
        points: 10
        key: {smiles: "O=C(Nc1cccnc1)c1cc(OCC(C)C)c2cc3c(OCC(C)C)cc(C(=O)Nc4cccnc4)nc3c(F)c2n1"}
        method:
          - {line: Follows from the solver's own K by a reaction that these reagents can give., points: 2}
          - {line: "Follows from that K, and has two mirror planes.", points: 2}
          - {line: "Follows from that K, and has straight outer links.", points: 2}
          - {line: "Follows from that K, and has a core that sets the links 120° apart.", points: 2}
          - {line: "Follows from that K, and holds no carbon from oxalyl chloride.", points: 2}

  - id: 3.6
    points: 20
    source: Scheme pp. 14-15. Its table gives 20 for 16 of 16, where its formula gives 19.64; the table is used.
    solution: "By rows (i) to (iv), C for chiral and A for achiral: CCCC, CCCC, ACAC, ACAA."
    slots:
      - id: table
        ask: each cell, named by row and column; a cell may be left empty
        kind: choice
        options: {C: chiral, A: achiral}
        points: 20
        tally:
          table: {1: 0.59, 2: 0.95, 3: 1.52, 4: 2.38, 5: 3.65, 6: 5.38, 7: 7.55, 8: 10, 9: 12.45, 10: 14.62, 11: 16.35,
                  12: 17.62, 13: 18.48, 14: 19.05, 15: 19.41, 16: 20}
        slots:
          - {id: (i)(1), key: {correct: C}}
          - {id: (i)(2), key: {correct: C}}
          - {id: (i)(3), key: {correct: C}}
          - {id: (i)(4), key: {correct: C}}
          - {id: (ii)(1), key: {correct: C}}
          - {id: (ii)(2), key: {correct: C}}
          - {id: (ii)(3), key: {correct: C}}
          - {id: (ii)(4), key: {correct: C}}
          - {id: (iii)(1), key: {correct: A}}
          - {id: (iii)(2), key: {correct: C}}
          - {id: (iii)(3), key: {correct: A}}
          - {id: (iii)(4), key: {correct: C}}
          - {id: (iv)(1), key: {correct: A}}
          - {id: (iv)(2), key: {correct: C}}
          - {id: (iv)(3), key: {correct: A}}
          - {id: (iv)(4), key: {correct: A}}

  - id: 3.7
    points: 32
    relies_on: [3.6]
    source: >-
      Scheme p. 16, with its unequal points. The two cells that the exam fills in earn nothing. The copy does not say
      that its two ligand types are enantiomers, on which the counts depend, so the requirement does.
    solution: "By rows (i) to (iv): 2, 2, 2, 2; 2, 8, 4, 2; 1, 4, 3, 2; 1, 2, 1, 1."
    slots:
      - id: table
        ask: >-
          the number of isomers in each cell of the table of 3.6, named by row and column; ligand types A and B are the
          R and S forms of M
        kind: number
        slots:
          - {id: (i)(1), points: 1, key: {value: 2, abs_tol: 0}}
          - {id: (i)(2), points: 0, key: {value: 2, abs_tol: 0}}
          - {id: (i)(3), points: 1, key: {value: 2, abs_tol: 0}}
          - {id: (i)(4), points: 1, key: {value: 2, abs_tol: 0}}
          - {id: (ii)(1), points: 2, key: {value: 2, abs_tol: 0}}
          - {id: (ii)(2), points: 4, key: {value: 8, abs_tol: 0}}
          - {id: (ii)(3), points: 0, key: {value: 4, abs_tol: 0}}
          - {id: (ii)(4), points: 2, key: {value: 2, abs_tol: 0}}
          - {id: (iii)(1), points: 2, key: {value: 1, abs_tol: 0}}
          - {id: (iii)(2), points: 4, key: {value: 4, abs_tol: 0}}
          - {id: (iii)(3), points: 4, key: {value: 3, abs_tol: 0}}
          - {id: (iii)(4), points: 2, key: {value: 2, abs_tol: 0}}
          - {id: (iv)(1), points: 2, key: {value: 1, abs_tol: 0}}
          - {id: (iv)(2), points: 2, key: {value: 2, abs_tol: 0}}
          - {id: (iv)(3), points: 2, key: {value: 1, abs_tol: 0}}
          - {id: (iv)(4), points: 3, key: {value: 1, abs_tol: 0}}
