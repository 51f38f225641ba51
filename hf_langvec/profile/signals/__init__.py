"""What is measured on a linked text: word order, markers and spelling."""

from hf_langvec.profile.signals.measure import Signals, measure

__all__ = ["Signals", "measure"]
