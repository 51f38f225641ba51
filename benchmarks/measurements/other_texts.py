"""Does another text of a language land nearest to that language's Bible?

Each language's reference is its Gospels. The other texts are Acts, the Epistles, other translations and the Universal
Declaration of Human Rights. All are read with the token `<und>`, which does not give the language away. Nearness is the
cosine of standardised MTCell. The baseline is the cosine of the texts' token counts, weighted by tf-idf.

What a text says moves the vectors of all languages alike. The `centred` sets have that shift taken out, which needs the
same text in many languages.
"""

import argparse
import json
import lzma
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

import hf_langvec
from hf_langvec.languages.resolve import find_code
from hf_langvec.nmt.corpus.alignment import sample_order
from hf_langvec.nmt.corpus.prepared import Sentences
from hf_langvec.nmt.corpus.tokenization import ANY_LANGUAGE_ID, BulkEncoder
from hf_langvec.nmt.extraction.cells import CellReader
from hf_langvec.nmt.extraction.samples import DEFAULT_VERSES
from hf_langvec.texts.bibles import read_bible
from hf_langvec.texts.bibles.references import book_lines
from hf_langvec.texts.samples import split_sentences

BOOKS = {"Gospels": ("MAT", "JHN"), "Acts": ("ACT", "ACT"), "Epistles": ("ROM", "JUD")}
OTHER_TRANSLATIONS = [
    ("eng", "bible/corpus/eng-engwebp.txt.xz"),
    ("eng", "bible-formats/osis/eng-us-oeb.osis.xml"),
    ("eng", "bible-formats/pbc/eng-x-bible-kingjames.txt"),
    ("fra", "bible-formats/pbc/fra-x-bible-kingjames.txt"),
    ("swh", "bible-formats/osis/swa-swahili.osis.xml"),
]
MIN_VERSES = 64


def verses_in(bible, books):
    lines = np.intersect1d(list(bible.verses), np.r_[book_lines(*books)])
    return [bible.verses[line] for line in lines[sample_order(lines)][:DEFAULT_VERSES]]


def all_texts(data_dir):
    """Yield the name of a set, a language and its sentences. A language's first Bible or declaration stands for it."""
    for code, paths in hf_langvec.bibles_of_corpus(data_dir).items():
        bible = read_bible(paths[0])
        for name, books in BOOKS.items():
            if len(verses := verses_in(bible, books)) >= MIN_VERSES:
                yield name, code, verses
    for code, path in OTHER_TRANSLATIONS:
        yield "Another translation", code, verses_in(read_bible(data_dir / path), BOOKS["Gospels"])
    articles = defaultdict(dict)
    with lzma.open(data_dir / "udhr" / "udhr.tsv.xz", "rt", encoding="utf-8") as file:
        for translation, language, _, _, _, text in (line.split("\t") for line in list(file)[1:]):
            if code := find_code(language):
                articles[code].setdefault(translation, []).append(text)
    for code, translations in articles.items():
        sentences = list(split_sentences(next(iter(translations.values()))))
        if len(sentences) >= 30:
            yield "Declaration", code, sentences
            yield "Declaration, 10 sentences", code, sentences[:: len(sentences) // 10][:10]


def read_sets(model, data_dir):
    """For each set: its languages, their MTCell and their token counts."""
    encoder, tokenizer = hf_langvec.open_encoder(model)
    reader, encode, rows = CellReader(encoder), BulkEncoder(tokenizer), defaultdict(list)
    for name, code, texts in all_texts(data_dir):
        sentences = Sentences.from_arrow(encode(texts))
        counts = sparse.csr_array(np.bincount(sentences.ids, minlength=len(tokenizer))[None])
        rows[name].append((code, reader.means(sentences, ANY_LANGUAGE_ID).cell, counts))
    columns = {name: list(zip(*found, strict=True)) for name, found in rows.items()}
    return {name: (np.array(a), np.stack(b), sparse.vstack(c)) for name, (a, b, c) in columns.items()}


def centred(reference, other):
    shared = np.isin(other[0], reference[0])
    shift = other[1][shared].mean(0) - reference[1][np.isin(reference[0], other[0])].mean(0)
    return other[0], other[1] - shift, other[2]


def nearness(reference, other):
    known = np.isin(other[0], reference[0])
    mean, deviation, tfidf = reference[1].mean(0), reference[1].std(0), TfidfTransformer(sublinear_tf=True)
    cosines = normalize((other[1] - mean) / deviation) @ normalize((reference[1] - mean) / deviation).T
    overlaps = (tfidf.fit(reference[2]).transform(other[2]) @ tfidf.transform(reference[2]).T).toarray()
    is_own = other[0][known, None] == reference[0]  # (texts, references)
    result = {"texts": int(known.sum()), "median_cosine": float(np.median(cosines[known][is_own]))}
    for name, scores in {"mtcell": cosines[known], "token_counts": overlaps[known]}.items():
        nearer = (scores > scores[is_own][:, None]).sum(1)
        result |= {f"{name}_nearest": 100 * np.mean(nearer == 0), f"{name}_first_five": 100 * np.mean(nearer < 5)}
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--data-dir", type=Path, default="../shared/data")
    args = parser.parse_args()

    sets = read_sets(args.model, args.data_dir)
    sets |= {f"{name}, centred": centred(sets["Gospels"], sets[name]) for name in ("Acts", "Epistles", "Declaration")}
    reference = sets.pop("Gospels")
    for name, other in sets.items():
        result = nearness(reference, other)
        print(json.dumps({"set": name} | {key: round(value, 2) for key, value in result.items()}))


if __name__ == "__main__":
    main()
