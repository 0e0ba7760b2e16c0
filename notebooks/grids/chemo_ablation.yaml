# The ChemO paper's four settings: a model alone, with the figures' guidance, as agents, and with both.
#   evalkit sweep chemo_ablation --model gpt-4o --set '{"repeats": 3}'
format: 1
notebook: run_chemo
fixed:
  model: gpt-4o
axes:
  setting:
    alone: {}
    sve: {sve: true}
    agents: {agents: true}
    sve+agents: {sve: true, agents: true}
