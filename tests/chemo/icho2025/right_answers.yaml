# Model-written right answers to IChO 2025, as the entries of each part's answer form.
# They are spelt apart from the key on purpose: other SMILES, other units, other orders, other multiples.
1.1: |
  i-Cy: C/C/1=C/CCC(=C)[C@H]2CC([C@@H]2CC1)(C)C
  A: OCC1CCC=C(C)CCC2C1CC2(C)C
  B: C1(C)(C)CC2C(C)CCCC(C)CCC12
1.2: |
  stereocentres: C_alpha, C4, C1
  C1: R
  C2: none
  C3: none
  C4: S
  C_alpha: R
1.3: |
  E: CC12C=CC3OC(=O)CC3(CCC1)C2
  F: CC12C=CC(O)C(CCO)(CCC1)C2
1.4: |
  reagents: MnO2
1.5: |
  reagents: B
1.6: |
  I: CC12CCC(=O)C(CC(=O)OC)(CCC1)C2
  J: C1COC2(O1)CCC1(C)CCCC2(CC(=O)O)C1
  K: O=C1CCC2(C)CCCC1(CC(=O)CC)C2
1.7: |
  X: C1=CCC(C)(C)CC=C(C)CCC=C1C
1.8: |
  Y: C[C+]1CCCC2(C)C3CC(C)(C)CC3C12
1.9: |
  atoms: C_OH, L3, R3, R2, L2
2.1a: |
  projection: P6
  approach: H
2.1b: |
  C: The allylic alcohol from the vinyl carbon of B and the aldehyde of A, with its OH anti to OMe.
2.2a: |
  transition state: The Z enolate, its alkyl group axial, meets the Re face of the aldehyde, whose chain is equatorial.
2.2b: |
  F: C[C@@H]1[C@H](c2ccccc2)OC(=O)N1C(=O)[C@H](C[C@H]1C[C@@H](OC)[C@H](O[Si](C)(C)C(C)(C)C)CC1)[C@@H](O)C[R2]
2.3a: |
  Module 1: [O-]C(=O)C(C)C(=O)S*
  Module 2: [O-]C(=O)CC(=O)S*
  Module 3: CC(C([O-])=O)C(=O)S[*]
  Module 4: C[C@@H](C(=O)[O-])C(=O)S*
2.3b: |
  Module 1: ER, DH, KR
  Module 2: KR
  Module 3: X
  Module 4: DH and KR
2.3c: |
  Rectangle 1: O[C@@H]1CC[C@@H](C[C@@H](C)C(=O)S*)C[C@H]1O
  Rectangle 2: O[C@@H]1CC[C@@H](C[C@@H](C)[C@@H](O)CC(=O)S*)C[C@H]1O
  Rectangle 3: O[C@@H]1CC[C@@H](C[C@@H](C)[C@@H](O)CC(=O)[C@H](C)C(=O)S*)C[C@H]1O
2.4: |
  a: C35, Me35, C31, Me31, C29, Me29, C25, Me25, C23, Me23, C17, Me17, C11, Me11
  b: C32, C26, C20, C18, C14, C12, C8
  c: C33, C27, C21, C19, C15, C13, C9
3.1: |
  A: 0°
  B: 120°
  C: 180 degrees
3.2: |
  ranking: E > D > F
3.3: |
  V: 12
  E: 24
  F: 14
  F3: 8
  F4: 6
3.4: |
  larger index: 2
  V: 24
  E: 48
  F: 26
  F3: 8
  F4: 18
3.5: |
  H: Fc1c(N/C(=C\C(=O)OC)C(=O)OC)cccc1N/C(=C\C(=O)OC)C(=O)OC
  I: O=C1C=C(C(=O)OC)NC2=C1C=C1C(=O)C=C(C(=O)OC)NC1=C2F
  J: Fc1c2nc(C(=O)OC)cc(OCC(C)C)c2cc2c(OCC(C)C)cc(C(=O)OC)nc12
  K: CC(C)COc1cc(C(O)=O)nc2c(F)c3nc(C(O)=O)cc(OCC(C)C)c3cc12
  L: CC(C)COc1cc(C(=O)Nc2cnccc2)nc2c(F)c3nc(C(=O)Nc4cnccc4)cc(OCC(C)C)c3cc12
3.6: |
  (i)(1): C
  (i)(2): C
  (i)(3): C
  (i)(4): C
  (ii)(1): chiral
  (ii)(2): chiral
  (ii)(3): chiral
  (ii)(4): chiral
  (iii)(1): A
  (iii)(2): C
  (iii)(3): A
  (iii)(4): C
  (iv)(1): achiral
  (iv)(2): chiral
  (iv)(3): achiral
  (iv)(4): achiral
3.7: |
  (i)(1): 2
  (i)(2): 2
  (i)(3): 2
  (i)(4): 2
  (ii)(1): 2
  (ii)(2): 8
  (ii)(3): 4
  (ii)(4): 2
  (iii)(1): 1
  (iii)(2): 4
  (iii)(3): 3
  (iii)(4): 2
  (iv)(1): 1
  (iv)(2): 2
  (iv)(3): 1
  (iv)(4): 1
4.1: |
  m: 133 mg
4.2: |
  A: NaNO₂
  B: $\mathrm{NH_4Cl}$
  C: N₂
  D: NO
4.3: |
  Reaction 1: NH4Cl(s) + NaNO2(s) → NaCl + 2H2O + N2(g)
  Reaction 2: NaCl + AgNO3 → NaNO3 + AgCl
  Reaction 3: 2OH⁻ + 2NH₄⁺ + AgCl → Cl⁻ + [Ag(NH₃)₂]⁺ + 2H₂O
  Reaction 4: NaNO2 + 2HI -> NO + 1/2 I2 + NaI + H2O
  Reaction 5: I2 + 2 S2O3^2- -> 2 I^- + S4O6^2-
4.4a: |
  k: 7.99e-7 s^-1
4.4b: |
  k: 0.1035 day^-1
4.4c: |
  p: 181.5 kPa
5.1: |
  T: 373.78 K
5.2: |
  w: 21.7 %
5.3: |
  T: 401.9 K
5.4: |
  n: 565 mmol
5.5: |
  p: 89.7 kPa
5.6: |
  E: 327 kJ
5.7: |
  m: 60900 tonne
5.8: |
  N: 344,292
6.1: |
  T: 2765 °C
6.2: |
  Reaction 1: CO2(g) + Zn(l) → CO(g) + ZnO(s)
  Reaction 2: ZnO → Zn + ½ O2
6.3: |
  K: 2.5 × 10^2
  x: 99.6%
6.4: |
  p: 12 kPa
6.5: |
  state +3: COOH
  state +2 anion: HCO2^-
  state +2 neutral: HCO2H
  state 0: HCHO
  state -2: CH4O
  state -4: CH₄
6.6: |
  semiconductors: WO3, Si, Ge, CdS
  limit: 4.97e-19 J
6.7: |
  eta: 0.00124%
  phi: 9.5 × 10⁻⁵
7.1: |
  1: C1CCC(CC)CC1
  2: C(CCC)CCCC
  3: CCCCCCC=C
  4: C1=CC=C(CC)C=C1
  1': C1CC[CH+]CC1
  2': [CH+](C)C
  3': CCC[CH][CH2+]
  4': C1=CC=C[CH+]C=C1
7.2: |
  5: CC(C)CC
  6: C(C)(C)(C)C
7.3: |
  w: 2.0 wt%
7.4: |
  wavelength: 350 nm
7.5: |
  selenite: 1.26e-6 mol/L
  selenate: 470 nM
8.1: |
  equation a: CO + 1/2 O2 → CO2
  equation b: CxHy + (x + y/4) O2 → x CO2 + y/2 H2O
  equation c: NOx → 1/2 N2 + x/2 O2
  change a: Ox
  change b: oxidised
  change c: Red
8.2: |
  v: 1.5 L/h
8.3: |
  N: 1.99 × 10^3
8.4: |
  filled: 5, 4, 3, 2, 1
  MO 1: σ
  MO 2: sigma
  MO 3 and 4: π
  MO 5: σ
  MO 6 and 7: pi
  MO 8: σ
8.5: |
  Ru-CO: increases
  C-O: B
8.6: |
  on one metal atom: 2100 cm^-1
  on two metal atoms: 1930 cm⁻¹
  on three metal atoms: 185000 m^-1
  free CO: 2143
8.7: |
  dispersion: 2.65%
8.8: |
  formula of A: [MnBr(CO)5]
  formula of B: C18H11BrMnN3O3
  formula of C: C18H11MnN6O3
  formula of D: [MnBr(C15H11N3)(CO)2]
  shape of A: T3, T1
  shape of B: T3, T2
  shape of C: T4, T2
  shape of D: T5, T3, T2
8.9: |
  formula of E: C24H17MnN6O7
  formula of F: MnC24H17N6O7
  new ligand in E: COC(=O)C1=C(C(=O)OC)N(*)N=N1
  new ligand in F: COC(=O)C1=NN(*)N=C1C(=O)OC
  G: N1N=C(C(=O)OC)C(C(=O)OC)=N1
9.1: |
  compound 4: B
9.2: |
  3: CC1=CS[C-]=[N+]1C
  6: OC(C1=[N+](C)C(C)=CS1)C1=CC=CC=C1
  8: OC(c1ccccc1)C(O)(c1ccccc1)c1scc(C)[n+]1C
9.3: |
  13: [O-]P([O-])(=O)OC[C@@H](O)[C@H](O)C(=O)CO
9.4: |
  15: CC1=C([R2])SC(C(O)(CO)C(O)C(O)C(O)C(O)COP(=O)([O-])[O-])=[N+]1[R1]
  16: OCC(O)=C1SC([R2])=C(C)N1[R1]
  17: POCC(O)C(O)C(O)(CO)C1=[N+]([R1])C(C)=C([R2])S1
9.5: |
  21: N[R]
  22: [R]N=C(CO)C(O)C(O)C(O)C(O)COP(=O)([O-])[O-]
  23: [R][NH+]=C(CO)C(O)C(O)C(O)C(O)COP(=O)([O-])[O-]
  24: O/C=C(/CO)N[R]
  25: [O-]P(=O)([O-])OCC(O)C(O)C(O)C(CO)=[NH+][R]
9.6: |
  step 1 substrates: K3, A3
  step 1 products: K6
  step 1 enzyme: TA
  step 2 substrates: K6 + A3
  step 2 products: K5 + A4
  step 2 enzyme: TK
  step 3 substrates: K3, A4
  step 3 products: K7
  step 3 enzyme: TA
  step 4 substrates: K7, A3
  step 4 products: K5, A5
  step 4 enzyme: TK
