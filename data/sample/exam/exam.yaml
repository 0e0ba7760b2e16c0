format: 1
id: practice
title: Practice exam
provenance: >-
  Model-written for evalkit: nine original problems at olympiad level, not taken from any competition. The data of
  problems 1 and 2 are calculated, not measured. The figures are drawn by data/sample/draw_figures.py.
instructions: >-
  R = 8.314 J/(mol K), F = 96485 C/mol, N_A = 6.022e23 /mol. T = 298 K unless stated. Treat solutions as ideal.
points: 110
problems: [p1.yaml, p2.yaml, p3.yaml, p4.yaml, p5.yaml, p6.yaml, p7.yaml, p8.yaml, p9.yaml]
