"""Calling models, with no paid call lost. Internal: the public surface is the commands and `run` functions."""

from evalkit.llm.cost import Estimate
from evalkit.llm.model import Messages, Model
from evalkit.llm.reply import CallFailed, Reply
from evalkit.llm.session import Session

__all__ = ["CallFailed", "Estimate", "Messages", "Model", "Reply", "Session"]
