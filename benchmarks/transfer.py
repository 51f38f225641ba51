"""Time the ranking of 200 candidates for each of 200 targets, against LangRank's trees on lang2vec's distances.

Needs `pip install lightgbm lang2vec==1.1.2`. Each side runs in a fresh process, and prints every ranking with each
reason's part in each score. LangRank looks its distances up pair by pair; this peer gets them from matrix products.
Its trees have LangRank's size, and are fitted beforehand to random outcomes.
"""

import argparse
import json
import tempfile
from pathlib import Path

import numpy as np
from lookup import comparison, described_languages, seconds_to_answer
from peers.langrank import train_langrank

from hf_langvec.rebuild.tables.sources import lang2vec_archive

OURS = """
from hf_langvec.cli import main
raise SystemExit(main(["transfer", *{codes}, "--among", *{codes}, "--task", "translation", "--json"]))
"""
PEER = """
import json, sys
sys.modules["sklearn"] = sys.modules["pandas"] = None  # LightGBM would import them, and does not need them
import lightgbm, numpy as np
codes = {codes}
with np.load({tables!r}) as tables:
    rows = np.searchsorted(tables["codes"], codes)
    vectors = [tables[name][rows].astype(np.float32) for name in tables.files if name != "codes"]
directions = [each / np.maximum(np.linalg.norm(each, axis=1, keepdims=True), 1e-9) for each in vectors]
inputs = np.stack([1 - each @ each.T for each in directions], axis=-1).reshape(-1, len(vectors))
parts = lightgbm.Booster(model_file={trees!r}).predict(inputs, pred_contrib={explain})
parts = parts.reshape(len(codes), len(codes), -1)
for target, row in zip(codes, parts):
    scores, reasons = row.sum(axis=1).round(4).tolist(), row[:, :-1].round(3).tolist()
    order = [at for at in np.argsort(scores)[::-1].tolist() if codes[at] != target]
    ranking = [dict(language=codes[at], score=scores[at], reasons=reasons[at]) for at in order]
    print(json.dumps(dict(language=target, ranking=ranking)))
"""


def write_peer_tables(path: Path) -> int:
    """lang2vec's vectors behind LangRank's six distances, in the form that loads fastest."""
    knn, family, place = map(lang2vec_archive, ("feature_predictions", "family_features", "geocoord_features"))
    features = knn["data"][:, :, 0].astype(np.int8)
    tables = {prefix: features[:, np.char.startswith(knn["feats"], prefix)] for prefix in ("S_", "P_", "INV_", "")}
    tables["family"] = family["data"][np.argsort(family["langs"]), :, 0].astype(bool)
    tables["place"] = place["data"][np.argsort(place["langs"]), :, 0].astype(np.float16)
    np.savez(path, codes=knn["langs"], **{f"of_{name}": table for name, table in tables.items()})
    return len(tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data-dir", help="accepted like the other benchmarks' option; the model is shipped")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    codes, generator = described_languages(), np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        files = {"tables": f"{folder}/tables.npz", "trees": f"{folder}/trees.txt"}
        width = write_peer_tables(Path(files["tables"]))
        train_langrank(generator.random((54, 54, width)), generator.random((54, 54))).save_model(files["trees"])
        peer, unexplained = (
            seconds_to_answer(PEER.format(codes=codes, explain=explain, **files), args.repeats)
            for explain in (True, False)
        )
    ours = seconds_to_answer(OURS.format(codes=codes), args.repeats)
    details = {"unit": "seconds from process start to the last ranking", "peer_without_reasons": round(unexplained, 4)}
    print(json.dumps(comparison(ours, peer) | details))


if __name__ == "__main__":
    main()
