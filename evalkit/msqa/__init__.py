"""MSQA (arXiv:2505.23982): graduate materials-science questions, as YES/NO and as long answers."""

from evalkit.msqa.asking import run
from evalkit.msqa.retrieval import Retriever
from evalkit.msqa.scoring import score
from evalkit.msqa.yes_no import read_yes_no

__all__ = ["Retriever", "read_yes_no", "run", "score"]
