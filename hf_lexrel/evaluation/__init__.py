"""Scores, and the data that relation models are scored on."""
