"""Build a cross-lingual test set by asking people whether relations survive translation (section 5 of the paper)."""

SIZE, ANNOTATORS, MIN_PROBABILITY = 500, 5, 0.5
SHEET_FORMATS = ("xlsx", "csv", "tsv")
