"""Pairs a second: a shipped relation model against sentence-transformers' `CrossEncoder.predict`.

All use the same pretrained encoder, batch size and threads, and answer one order of each pair. Ours runs as the
commands do: in int8, with the lexicon. `ratio` is over the peer as it comes. `fastest_ratio` is over the faster of its
two int8 set-ups: the model exported to ONNX Runtime and quantised there, or quantised by torch. The sides take turns,
and the median counts.
"""

import argparse
import json
import os
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from sentence_transformers import CrossEncoder

from hf_lexrel.data.labels import RELATIONS
from hf_lexrel.evaluation.evaluate_pairs import named_sets
from hf_lexrel.evaluation.scores import relation_scores
from hf_lexrel.loading import load_pipeline

INPUTS = ["input_ids", "attention_mask", "token_type_ids"]
PEER_BATCH_SIZES = (16, 64)


class Logits(torch.nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, input_ids, attention_mask, token_type_ids):
        return self.model(input_ids=input_ids, attention_mask=attention_mask, token_type_ids=token_type_ids).logits


def onnx_int8(peer, threads, folder):
    """The peer's model in ONNX Runtime, on batches sorted by length in tokens."""
    encode = partial(peer.tokenizer, padding=True, return_token_type_ids=True)
    sample = encode(["a dog", "cat"], ["perro", "gato"], return_tensors="pt")
    axes = {name: {0: "batch", 1: "length"} for name in INPUTS}
    exported, quantised = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
    inputs = tuple(sample[name] for name in INPUTS)
    torch.onnx.export(Logits(peer.model).eval(), inputs, exported, input_names=INPUTS, dynamic_axes=axes, dynamo=False)
    quantize_dynamic(exported, quantised, ["MatMul"], per_channel=True, weight_type=QuantType.QInt8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(quantised, options)

    def predict(pairs, batch_size):
        lengths = map(len, peer.tokenizer(*map(list, zip(*pairs, strict=True)))["input_ids"])
        ordered = [pair for _, pair in sorted(zip(lengths, pairs, strict=True))]
        for start in range(0, len(ordered), batch_size):
            batch = encode(*map(list, zip(*ordered[start : start + batch_size], strict=True)), return_tensors="np")
            session.run(None, {name: batch[name] for name in INPUTS})

    return predict


def ours_afresh(pipeline, pairs):
    """Nothing that the lexicon looked up in an earlier run is kept."""
    pipeline.judge.lexicon._senses.cache_clear()
    pipeline.judge.links._around.cache_clear()
    return pipeline(pairs)


def median_rates(sides, pairs, runs, clock):
    rates = {name: [] for name in sides}
    for classify in sides.values():
        classify(pairs[:64])  # warm up
    for _ in range(runs):
        for name, classify in sides.items():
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

    sets = named_sets("multilexrel", "test", args.data_dir)
    # Each pair once, since our pipeline would answer a repeated one for nothing.
    labelled = list({frozenset(pair[:2]): pair for pair in [*sets["en-hi test"], *sets["en-zh test"]]}.values())
    labelled = labelled[:: max(1, len(labelled) // (args.pairs or len(labelled)))]
    pairs = [(pair.x, pair.y) for pair in labelled]

    def f1(pipeline):
        answers = [RELATIONS.index(result["relation"]) for result in pipeline(pairs)]
        return round(100 * relation_scores(answers, [RELATIONS.index(pair.label) for pair in labelled])["f1"], 2)

    load = partial(load_pipeline, args.model, batch_size=args.batch_size, device="cpu", lexicon=True)
    ours = load(precision="fastest")
    scores, config = {"f1": f1(ours), "f1_in_float32": f1(load())}, ours.model.config
    peer = CrossEncoder(config.encoder_name, revision=config.encoder_revision, num_labels=5, device="cpu")
    torch_int8 = torch.ao.quantization.quantize_dynamic(peer, {torch.nn.Linear})
    with tempfile.TemporaryDirectory() as folder:
        onnx = onnx_int8(peer, args.threads, folder)
    tuned = {f"onnx_int8_in_batches_of_{size}": partial(onnx, batch_size=size) for size in PEER_BATCH_SIZES}
    tuned["torch_int8"] = partial(torch_int8.predict, batch_size=args.batch_size)
    sides = {"ours": partial(ours_afresh, ours), "peer": partial(peer.predict, batch_size=args.batch_size), **tuned}

    rates = median_rates(sides, pairs, args.runs, time.process_time if args.cpu_time else time.perf_counter)
    ratios = {"ratio": rates["ours"] / rates["peer"], "fastest_ratio": rates["ours"] / max(map(rates.get, tuned))}
    setting = {"unit": "pairs/s", "pairs": len(pairs), "batch_size": args.batch_size, "threads": args.threads}
    print(json.dumps({**rates, **{name: round(value, 2) for name, value in ratios.items()}, **scores, **setting}))


if __name__ == "__main__":
    main()
