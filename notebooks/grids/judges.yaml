# Judge against judge. Both mark the same answers, which are paid for once.
#   evalkit sweep judges --model gpt-4o-mini
format: 1
notebook: run_msqa
fixed:
  task: msqa-long
  model: gpt-4o-mini
axes:
  judge: [gpt-4o, gpt-4o-mini]
