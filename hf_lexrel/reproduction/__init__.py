"""Regenerate the tables of Vyas and Carpuat (2019)."""
