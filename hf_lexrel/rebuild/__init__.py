"""The builders of the shipped files, each run with `python -m`. Nothing imports them."""
