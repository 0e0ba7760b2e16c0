"""evalkit beside lm-eval and Inspect AI, for speed and under faults: `python -m benchmarks.peers`."""
