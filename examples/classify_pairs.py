"""Classify word pairs in several languages with the shipped model."""

from transformers import pipeline

import hf_lexrel.auto  # noqa: F401  (registers the pipeline)

PAIRS = [("dog", "perro"), ("dog", "Tier"), ("vegetable", "गाजर"), ("hot", "froid"), ("dog", "民主")]

classify = pipeline("lexical-relation")
for result in classify(PAIRS):
    relation = result["relation"]
    print(f"{result['x']} / {result['y']}: {relation} ({result['probabilities'][relation]:.2f})")
