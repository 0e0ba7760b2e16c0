# A small model on this machine, with no key: does reasoning first, or retrieval, help it?
#   evalkit sweep local
format: 1
notebook: run_msqa
fixed:
  model: local
  limit: 12
axes:
  setting:
    direct: {max_tokens: 16}
    cot: {cot: true, max_tokens: 200}
    rag: {rag: sample, k: 2, max_tokens: 16}
  temperature: [0, 0.8]
