# What the solver is told about this figure under --sve. Correct, add or delete entries: none of that is overwritten.
# Put SMILES in single quotes. x and y are percentages from the left and from the top.
# Set `checked: true` when it is all right. Leave `readings` as it is: it records what each reader saw.
format: 1
figure: figures/isomers.png
image: a83742005fb546d543c3ca2f0d9f9f52e243837fd5bb226b30859bd249988d2e
checked: false
molecules:
- label: ''
  smiles: COC(=O)Cc1ccccc1
  x: 13
  y: 57
  id: 1
  source: OSRA 2.1.3
  agreement: only one reading
- label: ''
  smiles: CCOC(=O)c1ccccc1
  x: 38
  y: 55
  id: 2
  source: OSRA 2.1.3
  agreement: only one reading
- label: ''
  smiles: CC(=O)OCc1ccccc1
  x: 62
  y: 57
  id: 3
  source: OSRA 2.1.3
  agreement: only one reading
- label: ''
  smiles: COc1ccc(cc1)C(=O)C
  x: 87
  y: 57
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
  - smiles: COC(=O)Cc1ccccc1
    x: 13
    y: 57
  - smiles: CCOC(=O)c1ccccc1
    x: 38
    y: 55
  - smiles: CC(=O)OCc1ccccc1
    x: 62
    y: 57
  - smiles: COc1ccc(cc1)C(=O)C
    x: 87
    y: 57
