# The MSQA paper's five settings, with its sampling and its keyword rule. It needs `evalkit fetch msqa`.
#   evalkit sweep msqa_paper --dry-run
#   evalkit sweep msqa_paper --model gpt-4o --max-cost 100
format: 1
notebook: run_msqa
fixed:
  dataset: msqa
  paper_settings: true
  judge: gpt-4o
axes:
  model:
    - anthropic/claude-3-7-sonnet-20250219
    - gemini/gemini-2.0-flash
    - xai/grok-3-beta
  task: [msqa-long, msqa-binary]
  setting:
    direct: {}
    cot: {cot: true}
    rag: {rag: msqa, k: 5}
exclude:
  - {task: msqa-long, setting: cot}
