# What the solver is told about this figure under --sve. Correct, add or delete entries: none of that is overwritten.
# Put SMILES in single quotes. x and y are percentages from the left and from the top.
# Set `checked: true` when it is all right. Leave `readings` as it is: it records what each reader saw.
format: 1
figure: figures/phenols.png
image: 036d26fbe2244ed38ad51c55c2dff69150506befd9de1d330cba00d0372af063
checked: false
molecules:
- label: ''
  smiles: N#Cc1ccc(cc1)O
  x: 12
  y: 58
  id: 1
  source: OSRA 2.1.3
  agreement: only one reading
- label: ''
  smiles: Cc1ccc(cc1)O
  x: 37
  y: 58
  id: 2
  source: OSRA 2.1.3
  agreement: only one reading
- label: ''
  smiles: ''
  x: 62
  y: 57
  id: 3
  source: OSRA 2.1.3
  agreement: only one reading
  flag: 'the reading was dropped: RDKit cannot read it as a molecule'
- label: ''
  smiles: Oc1cccc(c1)Cl
  x: 87
  y: 56
  id: 4
  source: OSRA 2.1.3
  agreement: only one reading
schemes: []
mechanism: []
tables: []
notes: []
readings:
- reader: OSRA 2.1.3
  kind: osra
  aspect: 4.727
  molecules:
  - smiles: N#Cc1ccc(cc1)O
    x: 12
    y: 58
  - smiles: Cc1ccc(cc1)O
    x: 37
    y: 58
  - smiles: Oc1ccc(cc1)[C](=O)(=C)(C)(C)[O-]
    x: 62
    y: 57
    dropped: RDKit cannot read it as a molecule
  - smiles: Oc1cccc(c1)Cl
    x: 87
    y: 56
