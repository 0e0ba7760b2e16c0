# What the solver is told about this figure under --sve. Correct, add or delete entries: none of that is overwritten.
# Put SMILES in single quotes. x and y are percentages from the left and from the top.
# Set `checked: true` when it is all right. Leave `readings` as it is: it records what each reader saw.
format: 1
figure: figures/fading.png
image: 0b7954a948cb79bbe16d870727d7ce6cf473560fa79c8306753b2b6d90bfb3b6
checked: false
molecules: []
schemes: []
mechanism: []
tables: []
notes: []
readings:
- reader: OSRA 2.1.3
  kind: osra
  aspect: 6.333
  molecules:
  - smiles: C[C@@H]1C=c2c3CC4[C]5(=C1C)(C)c1c(=C4)cc5c4c1c1c2c3c41
    x: 44
    y: 48
    dropped: RDKit cannot read it as a molecule
