# What the solver is told about this figure under --sve. Correct, add or delete entries: none of that is overwritten.
# Put SMILES in single quotes. x and y are percentages from the left and from the top.
# Set `checked: true` when it is all right. Leave `readings` as it is: it records what each reader saw.
format: 1
figure: figures/first-scheme.png
image: 7241dd56e30355ea7885816717e1ac269d86ed5acdad765a3557f9ee3d18902a
checked: false
molecules:
- label: ''
  smiles: CC1=CCCCC1
  x: 10
  y: 58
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
  aspect: 4.091
  molecules:
  - smiles: CC1=CCCCC1
    x: 10
    y: 58
