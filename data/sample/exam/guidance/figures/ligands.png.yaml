# What the solver is told about this figure under --sve. Correct, add or delete entries: none of that is overwritten.
# Put SMILES in single quotes. x and y are percentages from the left and from the top.
# Set `checked: true` when it is all right. Leave `readings` as it is: it records what each reader saw.
format: 1
figure: figures/ligands.png
image: 308e2f362f93d4538c96bd982540bdb3532e40d9a153be23105cbe9ab361ff86
checked: false
molecules:
- label: ''
  smiles: c1ccc2c(n1)c1ncccc1cc2
  x: 17
  y: 43
  id: 1
  source: OSRA 2.1.3
  agreement: only one reading
- label: ''
  smiles: c1ccc(nc1)c1cccc(n1)c1ccccn1
  x: 50
  y: 51
  id: 2
  source: OSRA 2.1.3
  agreement: only one reading
schemes: []
mechanism: []
tables: []
notes: []
readings:
- reader: OSRA 2.1.3
  kind: osra
  aspect: 4.091
  molecules:
  - smiles: c1ccc2c(n1)c1ncccc1cc2
    x: 17
    y: 43
  - smiles: c1ccc(nc1)c1cccc(n1)c1ccccn1
    x: 50
    y: 51
