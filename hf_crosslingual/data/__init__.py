"""Lay out the public data that `--data-dir` reads, for training, measuring and rebuilding the shipped files."""
