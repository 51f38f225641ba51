"""Measure the fitted vector: syntax from it, finding a language from another text, coverage, time and memory.

Classifiers learn from the Gospels of languages that are not scored: the fitting ones, and for the test the development
ones too. Neighbours come from all of URIEL but the scored languages. The cache is that of `hf_langvec.rebuild.vectors`.
"""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from transformers.models.nllb.tokenization_nllb import FAIRSEQ_LANGUAGE_CODES

from hf_crosslingual.caches import cache_folder
from hf_crosslingual.unit_vectors import unit_length
from hf_langvec.databases.uriel import feature_shares, load_uriel
from hf_langvec.estimators.classifiers import TrainingSet
from hf_langvec.estimators.evaluation import feature_accuracy
from hf_langvec.estimators.neighbours import distances_without_twins, neighbour_average
from hf_langvec.fitted_parts import join_parts, split_parts
from hf_langvec.languages.resolve import find_code
from hf_langvec.languages.twins import standard_code
from hf_langvec.nmt.fitting.reading import find_space
from hf_langvec.nmt.folders import find_model
from hf_langvec.rebuild.vectors.__main__ import summed
from hf_langvec.rebuild.vectors.sums import SumCache, find_sources
from hf_langvec.rebuild.vectors.table import TABLE_TEXTS, table_vectors
from hf_langvec.reproduction.scoring import evaluate_on
from hf_langvec.texts.reserved import ROLES, language_role, text_role
from hf_langvec.vector_files import load_shipped_vectors

# FLORES-200 has the languages of NLLB, and two of them in another script.
FLORES = [code[:3] for code in (*FAIRSEQ_LANGUAGE_CODES, "arb_Latn", "min_Arab")]
TIMING = """
import resource, sys, time
from hf_langvec import embed_texts
embed_texts(["Hyvää päivää."], kind="fitted", model=sys.argv[2])
start = time.process_time()
embed_texts(sys.argv[1], kind="fitted", model=sys.argv[2])
print(time.process_time() - start, int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)
"""


def report(target, **figures):
    rounded = {name: round(float(value), 1) if isinstance(value, float) else value for name, value in figures.items()}
    print(json.dumps({"target": target} | rounded), flush=True)


def report_syntax(vectors, scored, trained):
    uriel = load_uriel()
    columns = uriel.columns("syntax")
    pool = [code for code in uriel.documented_codes() if language_role(code) != scored]

    def described(found):
        codes = [code for code in found if not np.isnan(uriel.labels([code])[:, columns]).all()]
        votes = neighbour_average(distances_without_twins(codes, pool), uriel.labels(pool)[:, columns])
        return codes, np.stack([found[code] for code in codes]), uriel.labels(codes)[:, columns], votes

    earlier = ROLES[: ROLES.index(scored)]
    known = {code: vector for code, vector in vectors["gospels"].items() if language_role(code) in earlier}
    codes, inputs, labels, votes = described(known)
    data, shares = TrainingSet(codes, inputs, labels, uriel.features[columns]), feature_shares(labels)
    alone, joined = data.fit(), data.fit(votes)
    for collection, found in vectors.items():
        if not (found := {code: vector for code, vector in found.items() if language_role(code) == scored}):
            continue
        codes, inputs, labels, votes = described(found)
        predictions = {
            "majority": np.broadcast_to(shares, labels.shape),
            "neighbours": np.where(np.isnan(votes), shares, votes),
            "vector": alone.predict(inputs),
            "vector_and_neighbours": joined.predict(inputs, votes),
        }
        for group, rows in {"all": np.ones(len(codes), bool), "never trained on": ~np.isin(codes, trained)}.items():
            if rows.any():
                scores = {key: np.nanmean(feature_accuracy(p[rows], labels[rows])) for key, p in predictions.items()}
                report("syntax", text=collection, languages=group, count=int(rows.sum()), **scores)


def gram_counts(groups):
    """The baseline's rows: the same letter sequences, not hashed into a few dimensions."""
    rows = []
    for group in groups:
        hashes, rates = (np.concatenate(part) for part in zip(*(sums.spelling[:2] for sums in group), strict=True))
        rows.append(sparse.csr_array((np.log1p(1000 * rates), (0 * hashes, hashes >> 10)), (1, 1 << 22)))
    return sparse.vstack(rows, format="csr")


def report_nearness(space, texts, scored):
    """Each text is compared with vectors of all languages, which are made without any text of its collection."""
    for collection in dict.fromkeys(source.collection for source, _ in texts):
        others = defaultdict(list)
        for source, sums in texts:
            if source.collection in TABLE_TEXTS and source.collection != collection:
                others[source.language].append(sums)
        queries = [
            (source.language, sums)
            for source, sums in texts
            if source.collection == collection and language_role(source.language) == scored
            if source.language in others
        ]
        if not queries:
            continue
        table = unit_length(table_vectors(space, others.values())[0])
        vectors = np.stack([space.vector([sums]).vector for _, sums in queries])
        grammar, words = split_parts(vectors)
        counts, weighing = gram_counts(others.values()), TfidfTransformer()
        counts = weighing.fit_transform(counts)
        cosines = {
            "vector": vectors @ table.T,
            "without_translation": join_parts(0 * grammar, words) @ table.T,
            "letter_counts": (counts @ weighing.transform(gram_counts([sums] for _, sums in queries)).T).T.toarray(),
        }
        own = [list(others).index(code) for code, _ in queries]
        shares = {name: 100 * np.mean(values.argmax(axis=1) == own) for name, values in cosines.items()}
        report("own language is nearest", text=collection, texts=len(queries), among=len(others), **shares)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, default="../shared/data")
    parser.add_argument("--model", help="default: the shipped one")
    parser.add_argument("--cache-dir", type=Path)
    parser.add_argument("--scored", choices=ROLES[1:], default="development")
    parser.add_argument("--bibles", nargs="+", metavar="CODE", help="read only these Bibles")
    args = parser.parse_args()

    folder, space = find_model(args.model), find_space(args.model)
    sources = list(find_sources(args.data_dir))
    with_text = {source.language for source in sources}
    own = [standard_code(find_code(code) or code) in with_text for code in FLORES]
    report("FLORES codes with a text", count=sum(own), of=len(own))

    allowed = ROLES[: ROLES.index(args.scored) + 1]
    sources = [
        source
        for source in sources
        if text_role(source.language, source.collection) in allowed and source.collection != "john"
        if source.collection in TABLE_TEXTS or language_role(source.language) == args.scored
        if not args.bibles or source.collection in TABLE_TEXTS[1:] or source.language in args.bibles
    ]
    texts = summed(sources, SumCache(space.network, args.cache_dir or cache_folder("sums")))
    vectors = defaultdict(dict)
    for source, sums in texts:
        vectors[source.collection].setdefault(source.language, space.vector([sums]).vector)
    trained = [standard_code(code) for code in json.loads((folder / "config.json").read_bytes())["languages"]]
    report_syntax(vectors, args.scored, trained)
    report_nearness(space, texts, args.scored)

    codes, both = load_shipped_vectors("mtboth")
    rows = np.isin(codes, args.bibles or codes)
    result = evaluate_on(codes[rows], both[rows], args.scored, groups=["syntax"], methods=("majority", "vectors"))
    report("syntax from the shipped MTBoth, as in Table 1", **result.scores()["syntax"])

    testament = next(source.path for source in find_sources(args.data_dir) if source.language == "fin")
    timed = subprocess.run([sys.executable, "-c", TIMING, testament, folder], check=True, capture_output=True)
    seconds, megabytes = map(float, timed.stdout.split())
    report("one New Testament", cpu_seconds=seconds, megabytes=megabytes)


if __name__ == "__main__":
    main()
