# How many retrieved paragraphs help? The point without retrieval is the baseline.
#   evalkit sweep rag_k --model gpt-4o-mini
format: 1
notebook: run_msqa
fixed:
  model: gpt-4o-mini
  dataset: sample # msqa, after `evalkit fetch msqa`
  rag: sample # likewise
axes:
  paragraphs:
    0: {rag: null}
    1: {k: 1}
    2: {k: 2}
    3: {k: 3}
    5: {k: 5}
    10: {k: 10}
