"""How many of the relations that a profile finds in English does a treebank have too?

Develop on en_ewt-ud-dev. The test is en_pud-ud-test, which is news and Wikipedia.
"""

import argparse
import json
from pathlib import Path

import conllu

from hf_crosslingual.text import read_text
from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.english.grammar import Grammar
from hf_langvec.profile.english.tagger import tokenize_english
from hf_langvec.profile.english.text import EnglishText

RELATIONS = {
    "subject": ("nsubj",),
    "object": ("obj", "iobj"),
    "adjective": ("amod",),
    "numeral": ("nummod",),
    "genitive": ("nmod", "nmod:poss"),
    "adposition": ("case",),
}


def score(treebank, tagger):
    sentences = [
        [token for token in each if isinstance(token["id"], int)] for each in conllu.parse(read_text(treebank))
    ]
    texts = [" ".join(token["form"] for token in sentence).replace(" 's", "'s") for sentence in sentences]
    kept = [at for at, text in enumerate(texts) if len(tokenize_english(text)) == len(sentences[at])]
    english = EnglishText.from_sentences([texts[at] for at in kept], tagger)
    tokens = [token for at in kept for token in sentences[at]]
    heads = [place + token["head"] - token["id"] for place, token in enumerate(tokens)]

    def phrase(place):
        """A treebank has the first word of a name as its head, and the profile the last."""
        return heads[place] if tokens[place]["deprel"] == "flat" else place

    for name, arcs in Grammar(english).arcs.items():
        if name in RELATIONS:
            found = [(phrase(dependent), phrase(head)) for dependent, head in zip(*arcs, strict=True)]
            right = sum(heads[one] == head and tokens[one]["deprel"] in RELATIONS[name] for one, head in found)
            print(json.dumps({"relation": name, "found": len(found), "right": round(100 * right / len(found), 1)}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    score(parser.parse_args().treebank, load_english().tagger)
