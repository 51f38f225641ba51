"""How many noun pairs of the English and Hindi PUD treebanks get a path, and how good each aligner's links are.

    python benchmarks/measurements/path_coverage.py --data-dir DATA

A pair is the lemma of an English noun and that of a Hindi noun in the same sentence pair. A link is judged where the
MUSE dictionary has a translation of an English noun in the Hindi sentence: it is right if it points to one.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from hf_crosslingual.cli import print_json, run_guarded
from hf_crosslingual.text import read_lines
from hf_lexrel.data.dictionaries import load_dictionary
from hf_lexrel.paths.alignment import ALIGNERS, align_files
from hf_lexrel.paths.conllu import Sentence, read_conllu
from hf_lexrel.paths.extraction import Corpus, Coverage, extract_paths
from hf_lexrel.paths.parallel import parse_links


def nouns(sentence: Sentence) -> dict[int, str]:
    return {index: sentence.lemmas[index] for index, tag in enumerate(sentence.tags) if tag == "NOUN"}


def link_accuracy(sentences: list[tuple[Sentence, Sentence]], alignments: Path, muse: dict[str, list[str]]) -> float:
    judged = []
    for (english, hindi), line in zip(sentences, read_lines(alignments), strict=True):
        links = set(parse_links(line, str(alignments)))
        for i, lemma in nouns(english).items():
            known = {*muse.get(lemma.lower(), ()), *muse.get(english.forms[i].lower(), ())}
            right = {(i, j) for j, form in enumerate(hindi.forms) if known & {form, hindi.lemmas[j]}}
            if right:
                judged.append(bool(right & links))
    return sum(judged) / len(judged)


def measure(data_dir: Path) -> None:
    english, hindi = (data_dir / "ud" / f"{language}_pud-ud-test.conllu.xz" for language in ("en", "hi"))
    sentences = list(zip(read_conllu(english), read_conllu(hindi), strict=True))
    pairs = {(x, y) for left, right in sentences for x in nouns(left).values() for y in nouns(right).values()}
    muse = load_dictionary(data_dir / "dictionaries/muse/en-hi.txt")
    for aligner in ALIGNERS:
        with tempfile.TemporaryDirectory() as folder:
            alignments, coverage = Path(folder, "alignments"), Coverage()
            align_files(english, hindi, alignments, aligner)
            for found in extract_paths(pairs, Corpus(english), Corpus(hindi), alignments=alignments):
                coverage.add(record.path for record in found.paths)
            shares = {
                "tree_path": coverage.with_tree_path / coverage.pairs,
                "link_only": coverage.with_link_only / coverage.pairs,
                "right_links": link_accuracy(sentences, alignments, muse),
            }
        print_json({"aligner": aligner, "pairs": len(pairs), **{k: round(100 * v, 1) for k, v in shares.items()}})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data-dir", type=Path, required=True)
    sys.exit(run_guarded("path_coverage.py", lambda: measure(parser.parse_args().data_dir)))
