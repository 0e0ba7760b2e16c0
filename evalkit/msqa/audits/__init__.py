"""Checks on what an MSQA figure rests on, one file for each. docs/audits.md describes them."""

from evalkit.msqa.audits.differences import compare
from evalkit.msqa.audits.expert import expert_labels, expert_sheet
from evalkit.msqa.audits.labels import check_labels
from evalkit.msqa.audits.probes import probe_judge

__all__ = ["check_labels", "compare", "expert_labels", "expert_sheet", "probe_judge"]
