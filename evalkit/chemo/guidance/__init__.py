"""Structured Visual Enhancement: a transcription of each figure, made from the image alone."""

from evalkit.chemo.guidance.command import guide
from evalkit.chemo.guidance.text import guidance_texts

__all__ = ["guidance_texts", "guide"]
