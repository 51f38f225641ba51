"""Pairs a second: a shipped relation model against sentence-transformers' `CrossEncoder.predict`.

All use the same pretrained encoder, batch size and threads, and answer one order of each pair. Ours runs as the
commands do: in int8, with the lexicon. `ratio` is over the peer as it comes. `fastest_ratio` is over the fastest of its
int8 set-ups: quantised by torch, or exported to ONNX Runtime, where the threads share each batch or, as ours do, take
one each. `small_ratio` is `small` over ours. The sides take turns, and the median counts. `agreement` and
`kl_divergence` compare int8 with float32 on validation pairs.
"""

import argparse
import gc
import json
import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from scipy.special import rel_entr
from sentence_transformers import CrossEncoder

from hf_lexrel.data.labels import RELATIONS
from hf_lexrel.evaluation.evaluate_pairs import named_sets
from hf_lexrel.evaluation.scores import relation_scores
from hf_lexrel.loading import as_pipeline, load_pipeline

INPUTS = ["input_ids", "attention_mask", "token_type_ids"]
PEER_BATCH_SIZES = (16, 64)


class Logits(torch.nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, input_ids, attention_mask, token_type_ids):
        return self.model(input_ids=input_ids, attention_mask=attention_mask, token_type_ids=token_type_ids).logits


def onnx_int8(peer, threads, folder):
    """The peer's set-ups in ONNX Runtime, on batches sorted by length in tokens."""
    encode = partial(peer.tokenizer, padding=True, return_token_type_ids=True)
    sample = encode(["a dog", "cat"], ["perro", "gato"], return_tensors="pt")
    axes = {name: {0: "batch", 1: "length"} for name in INPUTS}
    exported, quantised = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
    inputs = tuple(sample[name] for name in INPUTS)
    torch.onnx.export(Logits(peer.model).eval(), inputs, exported, input_names=INPUTS, dynamic_axes=axes, dynamo=False)
    quantize_dynamic(exported, quantised, ["MatMul"], per_channel=True, weight_type=QuantType.QInt8)

    def session(threads):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        return onnxruntime.InferenceSession(quantised, options)

    def predict(session, workers, batch_size, pairs):
        lengths = map(len, peer.tokenizer(*map(list, zip(*pairs, strict=True)))["input_ids"])
        ordered = [pair for _, pair in sorted(zip(lengths, pairs, strict=True), reverse=True)]
        parts = (ordered[start : start + batch_size] for start in range(0, len(ordered), batch_size))
        batches = [encode(*map(list, zip(*part, strict=True)), return_tensors="np") for part in parts]
        with ThreadPoolExecutor(workers) as pool:
            return list(pool.map(lambda batch: session.run(None, {name: batch[name] for name in INPUTS}), batches))

    ways = {"": (session(threads), 1), "_one_a_thread": (session(1), threads)}
    return {
        f"onnx_int8_in_batches_of_{size}{name}": partial(predict, *way, size)
        for name, way in ways.items()
        for size in PEER_BATCH_SIZES
    }


def afresh(pipeline, pairs):
    """No term's senses and no sense's links are kept from an earlier run."""
    pipeline.judge.lexicon._senses.cache_clear()
    pipeline.judge.links._around.cache_clear()
    return pipeline(pairs)


def labelled_pairs(split, data_dir, count):
    sets = named_sets("multilexrel", split, data_dir)
    # Each pair once, since our pipeline would answer a repeated one for nothing.
    pairs = list({frozenset(pair[:2]): pair for pair in [*sets[f"en-hi {split}"], *sets[f"en-zh {split}"]]}.values())
    return pairs[:: max(1, len(pairs) // (count or len(pairs)))]


def probabilities(pipeline, labelled):
    return np.array([list(result["probabilities"].values()) for result in pipeline([pair[:2] for pair in labelled])])


def cost_of_int8(ours, in_float32, test, validation):
    def f1(pipeline):
        answers = probabilities(pipeline, test).argmax(1).tolist()
        return round(100 * relation_scores(answers, [RELATIONS.index(pair.label) for pair in test])["f1"], 2)

    found, exact = probabilities(ours, validation), probabilities(in_float32, validation)
    return {
        "f1": f1(ours),
        "f1_in_float32": f1(in_float32),
        "agreement": round(np.mean(found.argmax(1) == exact.argmax(1)), 4),
        "kl_divergence": round(rel_entr(exact, found).sum(1).mean(), 5),
    }


def median_rates(sides, pairs, runs, clock):
    rates = {name: [] for name in sides}
    for classify in sides.values():
        classify(pairs[:64])  # warm up
    for _ in range(runs):
        for name, classify in sides.items():
            gc.collect()  # or the pause for all sides' garbage falls to one of them
            start = clock()
            classify(pairs)
            rates[name].append(len(pairs) / (clock() - start))
    return {name: round(statistics.median(found), 1) for name, found in rates.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", default=Path(__file__).resolve().parents[2] / "shared" / "data")
    parser.add_argument("--pairs", type=int, help="how many of MultiLexRel's test pairs to use (default: all)")
    parser.add_argument("--model", default="default", help="default or small")
    parser.add_argument("--batch-size", type=int, default=64)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cpu-time", action="store_true", help="count CPU seconds, for a busy machine")
    args = parser.parse_args()
    torch.set_num_threads(args.threads)

    test, validation = (labelled_pairs(split, args.data_dir, args.pairs) for split in ("test", "validation"))
    pairs = [(pair.x, pair.y) for pair in test]
    load = partial(load_pipeline, batch_size=args.batch_size, device="cpu", lexicon=True)
    ours, small = (load(name, precision="fastest") for name in (args.model, "small"))
    scores, config = cost_of_int8(ours, load(args.model), test, validation), ours.model.config
    peer = CrossEncoder(config.encoder_name, revision=config.encoder_revision, num_labels=5, device="cpu")
    torch_int8 = torch.ao.quantization.quantize_dynamic(peer, {torch.nn.Linear})
    with tempfile.TemporaryDirectory() as folder:
        tuned = onnx_int8(peer, args.threads, folder)
    tuned["torch_int8"] = partial(torch_int8.predict, batch_size=args.batch_size)
    sides = {"peer": partial(peer.predict, batch_size=args.batch_size), **tuned}
    for name, pipeline in {"ours": ours, "small": small}.items():
        sides[name] = partial(afresh, pipeline)
        sides[f"{name}_without_lexicon"] = as_pipeline(pipeline, batch_size=args.batch_size, lexicon=False)

    rates = median_rates(sides, pairs, args.runs, time.process_time if args.cpu_time else time.perf_counter)
    ratios = {"ratio": rates["ours"] / rates["peer"], "fastest_ratio": rates["ours"] / max(map(rates.get, tuned))}
    ratios |= {f"small_ratio{how}": rates[f"small{how}"] / rates[f"ours{how}"] for how in ("", "_without_lexicon")}
    setting = {"unit": "pairs/s", "pairs": len(pairs), "batch_size": args.batch_size, "threads": args.threads}
    print(json.dumps({**rates, **{name: round(value, 2) for name, value in ratios.items()}, **scores, **setting}))


if __name__ == "__main__":
    main()
