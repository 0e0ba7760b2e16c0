# What the solver is told about this figure under --sve. Correct, add or delete entries: none of that is overwritten.
# Put SMILES in single quotes. x and y are percentages from the left and from the top.
# Set `checked: true` when it is all right. Leave `readings` as it is: it records what each reader saw.
format: 1
figure: figures/rearrangement.png
image: 45e2051bec07f9285472b57bd5b26184b470cc755313e34ece94e8cb83ade7e5
checked: false
molecules:
- label: ''
  smiles: OC1(CCCC1)C1(O)CCCC1
  x: 18
  y: 55
  id: 1
  source: OSRA 2.1.3
  agreement: only one reading
- label: ''
  smiles: O=C1CCCCC21CCCC2
  x: 81
  y: 54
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
  aspect: 3.091
  molecules:
  - smiles: OC1(CCCC1)C1(O)CCCC1
    x: 18
    y: 55
  - smiles: O=C1CCCCC21CCCC2
    x: 81
    y: 54
