# A model-written key: facts only, in our own words. README.md explains the sources and the tolerances.
format: 1
id: icho2025
title: IChO 2025, theory
provenance: >-
  Model-written key to the theory exam of the 57th International Chemistry Olympiad, made from the official marking
  scheme and laid over Science-Arena's transcribed copy. The exam belongs to its organisers.
text_from: science-arena
points: 385
medals: {gold: 36.6, silver: 28.7, bronze: 26.3}  # as Science-Arena reports them, out of 60
instructions: >-
  Constants: R = 8.314 J/(mol K), N_A = 6.022e23 /mol, h = 6.626e-34 J s, c = 2.998e8 m/s, e = 1.602e-19 C,
  1 atm = 101325 Pa, 0 °C = 273.15 K. Gases are ideal. Where a question asks for a drawing, a tick or a description,
  give what the answer form asks for instead. An erratum overrules the question's text.
problems: [p1.yaml, p2.yaml, p3.yaml, p4.yaml, p5.yaml, p6.yaml, p7.yaml, p8.yaml, p9.yaml]
