"""Pairs a second: a shipped relation model against sentence-transformers' `CrossEncoder.predict`.

Both use the same pretrained encoder, batch size and threads, and both answer for both orders of each pair. The peer
reads each order in a pass of its own. Ours has one pass give both, and its adapter is merged. `ratio` compares the two
as they run by default, in float32. The `bfloat16` entry gives both the faster type, where the processor has it.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path

import torch
from sentence_transformers import CrossEncoder

from hf_crosslingual.hardware import supports_bf16
from hf_lexrel.data.labels import RELATIONS
from hf_lexrel.evaluation.evaluate_pairs import named_sets
from hf_lexrel.evaluation.scores import relation_scores
from hf_lexrel.loading import load_pipeline


def pairs_a_second(classify: Callable, pairs: list[tuple[str, str]], clock: Callable[[], float]) -> tuple[float, list]:
    classify(pairs[:64])  # warm up
    start = clock()
    results = classify(pairs)
    return len(pairs) / (clock() - start), results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", default=Path(__file__).resolve().parents[2] / "shared" / "data")
    parser.add_argument("--pairs", type=int, help="how many of MultiLexRel's test pairs to use (default: all)")
    parser.add_argument("--model", default="default", help="default, small, or another cross-encoder")
    parser.add_argument("--batch-size", type=int, default=64)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--cpu-time", action="store_true", help="count CPU seconds, for a busy machine")
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    clock = time.process_time if args.cpu_time else time.perf_counter

    sets = named_sets("multilexrel", "test", args.data_dir)
    # Each pair once, since our pipeline would answer a repeated one for nothing.
    labelled = list({frozenset(pair[:2]): pair for pair in [*sets["en-hi test"], *sets["en-zh test"]]}.values())
    labelled = labelled[:: max(1, len(labelled) // (args.pairs or len(labelled)))]
    pairs = [(pair.x, pair.y) for pair in labelled]
    references = [RELATIONS.index(pair.label) for pair in labelled]

    def both_orders(batch: list[tuple[str, str]]) -> list[tuple[str, str]]:
        return [order for pair in batch for order in (pair, pair[::-1])]

    measured = {}
    for precision in ("float32", "bfloat16") if supports_bf16() else ("float32",):
        ours = load_pipeline(args.model, batch_size=args.batch_size, precision=precision, device="cpu")
        config = ours.model.config
        peer = CrossEncoder(config.encoder_name, revision=config.encoder_revision, num_labels=5, device="cpu")
        peer.to(getattr(torch, precision))
        our_speed, results = pairs_a_second(lambda batch, ours=ours: ours(both_orders(batch)), pairs, clock)
        peer_speed, _ = pairs_a_second(
            lambda batch, peer=peer: peer.predict(both_orders(batch), batch_size=args.batch_size, apply_softmax=True),
            pairs,
            clock,
        )
        f1 = relation_scores([RELATIONS.index(result["relation"]) for result in results[::2]], references)["f1"]
        measured[precision] = {
            "ours": round(our_speed, 1),
            "peer": round(peer_speed, 1),
            "ratio": round(our_speed / peer_speed, 2),
            "f1": round(100 * f1, 2),
        }
    setting = {"unit": "pairs/s", "pairs": len(pairs), "batch_size": args.batch_size, "threads": args.threads}
    print(json.dumps({**measured.pop("float32"), **measured, **setting}))


if __name__ == "__main__":
    main()
