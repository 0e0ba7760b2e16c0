id: 8
title: Carbon monoxide
points: 35
weight: 7.5
parts:
  - id: 8.1
    points: 4
    source: Scheme p. 33.
    solution: >-
      (a) 2 CO + O2 -> 2 CO2, oxidised. (b) CxHy + (x + y/4) O2 -> x CO2 + y/2 H2O, oxidised.
      (c) 2 NOx -> N2 + x O2, reduced.
    slots:
      - id: equation a
        called: [(a)]
        ask: the equation for (a)
        kind: equation
        points: 0.5
        key: {equation: "2 CO + O2 -> 2 CO2"}
      - id: equation b
        called: [(b)]
        ask: the equation for (b), in terms of x and y
        kind: equation
        points: 1
        key: {equation: "CxHy + (x + y/4) O2 -> x CO2 + y/2 H2O", variables: [x, y]}
      - id: equation c
        called: [(c)]
        ask: the equation for (c), in terms of x
        kind: equation
        points: 1
        key: {equation: "2 NOx -> N2 + x O2", variables: [x]}
      - id: changes
        ask: what happens to the carbon or nitrogen in each reaction
        kind: choice
        options: {Ox: oxidised, Red: reduced, Same: unchanged}
        slots:
          - {id: change a, called: [(a)], points: 0.5, key: {correct: Ox}}
          - {id: change b, called: [(b)], points: 0.5, key: {correct: Ox}}
          - {id: change c, called: [(c)], points: 0.5, key: {correct: Red}}

  - id: 8.2
    points: 1
    source: Scheme p. 33.
    solution: 10 mL/min of CO needs 5 mL/min of O2, which is 25 mL/min of air.
    slots:
      - {id: v, ask: the flow rate of air, kind: number, unit: mL/min, key: {value: 25, rel_tol: 0.01}}

  - id: 8.3
    points: 6
    relies_on: [8.2]
    source: Scheme p. 34.
    solution: 0.02677 mol of CO gives 0.01874 mol of CO2, on 9.40e-6 mol of surface Pd, so N = 1.99e3.
    slots:
      - id: N
        ask: the number of CO2 molecules per surface Pd atom
        kind: number
        key: {value: 1994, rel_tol: 0.005}
        method:
          - {line: "Finds the volume of CO, 0.6 L.", points: 1}
          - {line: "Finds the amount of CO, 0.0268 mol.", points: 1}
          - {line: "Finds the CO2 formed, 0.0187 mol or 1.13e22 molecules.", points: 1}
          - {line: Finds that 1 mg of Pd is at the surface., points: 1}
          - {line: "Finds the surface Pd, 9.4e-6 mol or 5.66e18 atoms.", points: 1}

  - id: 8.4
    points: 3
    source: Scheme p. 34 for the points. The levels are the copy's, and the usual ones of CO.
    solution: MO 1 to 5 each hold a pair of electrons. MO 3, 4, 6 and 7 are pi; the others are sigma.
    slots:
      - id: filled
        ask: the number of every MO that holds a pair of electrons
        kind: choice
        options: [1, 2, 3, 4, 5, 6, 7, 8]
        points: 1.5
        key: {correct: [1, 2, 3, 4, 5]}
      - id: overlaps
        ask: the type of overlap of each level
        kind: choice
        options: {sigma: σ, pi: π}
        slots:
          - {id: MO 1, points: 0.25, key: {correct: sigma}}
          - {id: MO 2, points: 0.25, key: {correct: sigma}}
          - {id: MO 3 and 4, called: [MO 3 & 4, MO 3], points: 0.25, key: {correct: pi}}
          - {id: MO 5, points: 0.25, key: {correct: sigma}}
          - {id: MO 6 and 7, called: [MO 6 & 7, MO 6], points: 0.25, key: {correct: pi}}
          - {id: MO 8, points: 0.25, key: {correct: sigma}}

  - id: 8.5
    points: 2
    source: Scheme p. 35 for the points. The directions are the copy's, and follow from back-donation.
    solution: Back-donation into the antibonding pi orbitals strengthens Ru-CO and weakens C-O.
    slots:
      - id: strengths
        ask: what happens to the strength of each bond
        kind: choice
        options: {A: increases, B: decreases, C: no change}
        slots:
          - {id: Ru-CO, called: [(i), Ru-CO bond strength], points: 1, key: {correct: A}}
          - {id: C-O, called: [(ii), C-O bond strength], points: 1, key: {correct: B}}

  - id: 8.6
    points: 2
    source: >-
      Scheme p. 36 for the points. The copy's reference has A and C the other way round from its description, so the
      entries name the binding and not the letter. The order follows from back-donation.
    erratum: The letters A, B and C may not match the exam's drawing. Answer by the number of metal atoms bound.
    solution: Free CO absorbs at 2143 /cm, and CO on one, two and three metal atoms at 2100, 1930 and 1850 /cm.
    slots:
      - id: bands
        ask: the wavenumber of each kind of CO
        kind: number
        unit: 1/cm
        slots:
          - {id: on one metal atom, points: 0.5, key: {value: 2100, abs_tol: 0}}
          - {id: on two metal atoms, points: 0.5, key: {value: 1930, abs_tol: 0}}
          - {id: on three metal atoms, points: 0.5, key: {value: 1850, abs_tol: 0}}
          - {id: free CO, points: 0.5, key: {value: 2143, abs_tol: 0}}

  - id: 8.7
    points: 4
    source: Scheme p. 36.
    solution: 3.36 pulses, or 16.8 µL of CO, cover 4.08e17 of the 1.54e19 Ni atoms, which is 2.65%.
    slots:
      - id: dispersion
        called: ["%Ni"]
        ask: the percentage of Ni atoms at the surface
        kind: number
        unit: percent
        key: {value: 2.652, abs_tol: 0.015}
        tiers: [{key: {value: 2.7, abs_tol: 0}, reason: rounded to the two figures of the data}]
        method:
          - {line: Finds that 16.8 µL of CO is adsorbed., points: 1}
          - {line: Converts that to 6.78e-7 mol or 4.08e17 molecules., points: 1}
          - {line: "Finds all the Ni, 2.56e-5 mol or 1.54e19 atoms.", points: 1}

  - id: 8.8
    points: 8
    source: >-
      Scheme p. 37: 0.5 for each formula, the rest for the shape. Complexes from the copy's reference, checked against
      the manganese contents. The erratum's data are from the exam, pp. 6 and 45.
    erratum: >-
      Two tables are missing. Mn by mass, and the number of CO stretching bands: A 19.98% and 3; B 12.15% and 3;
      C 13.26% and 3; D 12.95% and 2. Bands expected: M(CO)6 1, M(CO)5X 3, cis-M(CO)4X2 4, trans-M(CO)4X2 1,
      fac-M(CO)3X3 2, mer-M(CO)3X3 3, fac-M(CO)3X2Y 3, cis-M(CO)2X4 2, trans-M(CO)2X4 1.
    solution: >-
      All are octahedral. A is Mn(CO)5Br. B is fac-Mn(CO)3Br(terpy) and C is fac-Mn(CO)3(N3)(terpy), both with two of
      terpyridine's nitrogens bound. D is cis-Mn(CO)2Br(terpy), with all three bound.
    slots:
      - id: formulas
        ask: the formula of each complex, with terpyridine written as (C15H11N3)
        kind: formula
        slots:
          - {id: formula of A, points: 0.5, key: {formula: Mn(CO)5Br}}
          - {id: formula of B, points: 0.5, key: {formula: Mn(CO)3Br(C15H11N3)}}
          - {id: formula of C, points: 0.5, key: {formula: Mn(CO)3(N3)(C15H11N3)}}
          - {id: formula of D, points: 0.5, key: {formula: Mn(CO)2Br(C15H11N3)}}
      - id: shapes
        ask: every kind of trans pair of ligands in each complex, where py is one ring of terpyridine
        kind: choice
        options:
          T1: CO trans to CO
          T2: CO trans to py
          T3: CO trans to Br
          T4: CO trans to N3
          T5: py trans to py
          T6: py trans to Br
          T7: py trans to N3
          T8: Br trans to Br
          T9: Br trans to N3
          T10: N3 trans to N3
        slots:
          - {id: shape of A, points: 0.5, key: {correct: [T1, T3]}}
          - {id: shape of B, points: 2.5, key: {correct: [T2, T3]}}
          - {id: shape of C, points: 1.5, key: {correct: [T2, T4]}}
          - {id: shape of D, points: 1.5, key: {correct: [T2, T3, T5]}}

  - id: 8.9
    points: 5
    relies_on: [8.8]
    source: >-
      Scheme p. 38, which gives 1 of 2 points where either the new ligand or the rest of the complex is right.
      Structures from the copy's reference; they fit the counts of C=O bands and the symmetry of G.
    solution: >-
      The azide of C adds to the alkyne, and the other ligands stay. The 4,5-bis(methoxycarbonyl)-1,2,3-triazolate binds
      through N1 in E and through N2 in F. G is the free 2H-triazole, COC(=O)c1n[nH]nc1C(=O)OC.
    slots:
      - id: formulas
        ask: the formula of each complex, with terpyridine written as (C15H11N3)
        kind: formula
        slots:
          - id: formula of E
            points: 1
            key: &triazolate {formula: Mn(CO)3(C15H11N3)(C6H6N3O4)}
            method: &own-complex
              - {line: "Keeps the other ligands of the solver's own C, and binds the right triazolate.", points: 1}
          - {id: formula of F, points: 1, key: *triazolate, method: *own-complex}
      - id: ligands
        ask: the SMILES of the ligand that C lacks, with * in the place of Mn
        kind: structure
        slots:
          - {id: new ligand in E, points: 1, key: {smiles: "*n1nnc(C(=O)OC)c1C(=O)OC"}}
          - {id: new ligand in F, points: 1, key: {smiles: "*n1nc(C(=O)OC)c(C(=O)OC)n1"}}
      - id: G
        called: [compound G]
        ask: the SMILES of G
        kind: structure
        points: 1
        key: {smiles: "COC(=O)c1n[nH]nc1C(=O)OC"}
        tiers: [{key: {tautomers: true}, points: 0.5, reason: the hydrogen is on the wrong nitrogen}]
        method:
          - {line: "Is the triazole of the solver's own F, with H in the place of Mn.", points: 1}
