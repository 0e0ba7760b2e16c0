# What the solver is told about this figure under --sve. Correct, add or delete entries: none of that is overwritten.
# Put SMILES in single quotes. x and y are percentages from the left and from the top.
# Set `checked: true` when it is all right. Leave `readings` as it is: it records what each reader saw.
format: 1
figure: figures/second-scheme.png
image: 2e68390fcc934312bca7a3117f7f0f4d5b3dad0f8dc8c560724f6d6fc7311c76
checked: false
molecules:
- label: ''
  smiles: C=C[C@@H]1CCCC[C@H]1O
  x: 25
  y: 46
  id: 1
  source: OSRA 2.1.3
  agreement: only one reading
schemes: []
mechanism: []
tables: []
notes: []
readings:
- reader: OSRA 2.1.3
  kind: osra
  aspect: 2.5
  molecules:
  - smiles: C=C[C@@H]1CCCC[C@H]1O
    x: 25
    y: 46
