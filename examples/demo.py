"""Classify word pairs in several languages, and show what is known and predicted about a little-described language."""

from hf_langvec.cli import main as langvec
from hf_lexrel import load_pipeline

PAIRS = [
    ("dog", "perro"),
    ("dog", "Tier"),
    ("fruit", "苹果"),
    ("hot", "froid"),
    ("dog", "民主"),
    ("book", "किताब"),
    ("Stuhl", "mueble"),
    ("кошка", "gatto"),
]
LANGUAGE = "Ankave"
FEATURES = ["S_SOV", "S_SVO", "S_ADPOSITION_AFTER_NOUN", "S_ADJECTIVE_AFTER_NOUN", "S_CASE_SUFFIX", "P_TONE"]

print("How do these words relate? (The first run downloads a multilingual encoder of 1.9 GB.)\n", flush=True)
for result in load_pipeline()(PAIRS):
    relation = result["relation"]
    print(f"  {relation:20} {result['probabilities'][relation]:.2f}  {result['x']} / {result['y']}")

print(f"\nWhat is {LANGUAGE} like?\n", flush=True)
raise SystemExit(langvec(["features", LANGUAGE, *(f"--feature={name}" for name in FEATURES)]))
