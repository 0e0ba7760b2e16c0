# What the solver is told about this figure under --sve. Correct, add or delete entries: none of that is overwritten.
# Put SMILES in single quotes. x and y are percentages from the left and from the top.
# Set `checked: true` when it is all right. Leave `readings` as it is: it records what each reader saw.
format: 1
figure: figures/thermogram.png
image: 45fa2ba437e903d4cfb2bead055d702edbef9aae78600db7f14a4b791770f1c1
checked: false
molecules: []
schemes: []
mechanism: []
tables: []
notes: []
readings:
- reader: OSRA 2.1.3
  kind: osra
  aspect: 1.6
  molecules:
  - smiles: CCCOC1*C(*C([OH2+])C(*)*CCC(C(C(*C(C(*1)(*)*C)*)N)*)*)C(C)C
    x: 52
    y: 48
    dropped: too many atoms are unread
