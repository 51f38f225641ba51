"""Target tokens a second in training, against eole or Joey NMT with the same sizes, batches, precision and threads.

The peers are installed on first use into an environment of their own, which borrows this one's torch.
"""

import argparse
import contextlib
import json
import subprocess
import sys
import sysconfig
import tempfile
import venv
from collections import defaultdict
from pathlib import Path
from statistics import median

import numpy as np
import torch
from timing import add_timing_arguments, make_clock
from transformers import BatchEncoding, TrainerCallback, set_seed

from hf_crosslingual.caches import cache_folder
from hf_crosslingual.hardware import supports_bf16
from hf_langvec.nmt.corpus.prepared import prepare_corpus
from hf_langvec.nmt.corpus.translations import find_translations, split_english
from hf_langvec.nmt.training.batches import TokenBatches, held_out_batches
from hf_langvec.nmt.training.recipe import load_recipe
from hf_langvec.nmt.training.run import new_model
from hf_langvec.nmt.training.trainer import LangVecTrainer

# What their model code imports. Their full requirements would bring a second torch, and clash with each other.
PEER_PACKAGES = ["eole==0.6.4", "joeynmt==2.3.0", "pyonmttok", "subword-nmt", "importlib-metadata==8.5.0", "zipp"]
PEER_PACKAGES += ["tensorboard", "protobuf", "absl-py", "pydantic", "pydantic-core", "sentencepiece"]
BIBLES = 12
VALIDATION_BATCHES = 4
WARM_UP_STEPS = 2
PRODUCTS_AT_ONCE = 8  # between two looks at the clock, each of which makes a GPU wait


def peer_python():
    folder = cache_folder("nmt-peers")
    python, ready = folder / "bin" / "python", folder / "installed"
    if not ready.exists():
        venv.create(folder, symlinks=True)
        packages = Path(sysconfig.get_path("purelib", vars={"base": str(folder)}))
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        subprocess.run([python, "-m", "pip", "install", "--no-deps", *PEER_PACKAGES], check=True, stdout=sys.stderr)
        ready.touch()
    return python


def matrix_product_rate(dtype, device, clock):
    """Operations a second: the best of several shapes of large product, each repeated for a third of a second."""
    rates = []
    for rows, inner, columns in ((2048, 512, 2048), (1024, 1024, 1024), (2048, 2048, 512)):
        left, right = torch.randn(rows, inner).to(device, dtype), torch.randn(inner, columns).to(device, dtype)
        left @ right
        start, count = clock(), 0
        while clock() - start < 1 / 3:
            for _ in range(PRODUCTS_AT_ONCE):
                left @ right
            count += PRODUCTS_AT_ONCE
        rates.append(2 * rows * inner * columns * count / (clock() - start))
    return max(rates)


def operations(batch, config):
    """Matrix-product operations of the forward and backward passes, for the real tokens of a batch."""
    source, target = batch["attention_mask"].sum(1), (batch["labels"] >= 0).sum(1)
    embedding, encoder, decoder = config.embedding_size, config.hidden_size, config.decoder_hidden_size
    each_source = 4 * encoder * (embedding + encoder)
    each_target = 4 * decoder * (embedding + decoder) + decoder * encoder
    each_target += (decoder + encoder + config.target_vocab_size) * embedding
    return 6 * int((source * each_source + target * each_target + source * target * 2 * encoder).sum())


class StepClock(TrainerCallback):
    def __init__(self, clock):
        self.clock, self.clocks = clock, []

    def on_step_end(self, *args, **kwargs):
        self.clocks.append(self.clock())


def train_ours(model, recipe, batches, validation, clock, folder):
    timer = StepClock(clock)
    with contextlib.redirect_stdout(sys.stderr):
        LangVecTrainer(model, recipe.training_arguments(folder), batches, callbacks=[timer]).train()
    model.eval()
    with torch.no_grad():
        losses = [model(**BatchEncoding(batch).to(model.device)).loss.item() for batch in validation]
    return {"clocks": timer.clocks, "loss": float(np.mean(losses))}


def train_peer(peer, settings, batches, validation, folder):
    named = {f"train{number}": batch for number, batch in enumerate(batches)}
    named |= {f"validation{number}": batch for number, batch in enumerate(validation)}
    np.savez(folder / "batches.npz", **{f"{name}.{key}": batch[key] for name, batch in named.items() for key in batch})
    script = Path(__file__).parent / "peers" / "nmt_peers.py"
    command = [peer_python(), script, peer, folder / "batches.npz", json.dumps(settings)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()[-1])


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", default="../shared/data")
    parser.add_argument("--steps", type=int, default=20)
    parser.add_argument("--tokens", type=int, default=2048, help="target tokens in a batch")
    parser.add_argument("--width", type=int, default=512, help="of the embeddings and both LSTMs")
    parser.add_argument("--peers", nargs="+", default=["eole"], choices=("eole", "joeynmt"), help="eole is the faster")
    parser.add_argument("--dense-peer", action="store_true", help="give the peers dense Adam, their default")
    parser.add_argument("--float32", action="store_true", help="even where the processor has bf16")
    add_timing_arguments(parser)
    return parser.parse_args()


def main():
    args = parse_arguments()
    clock, on_cpu = make_clock(args.device, args.cpu_time), args.device.type == "cpu"
    bf16 = supports_bf16(args.device) and not args.float32
    recipe = load_recipe("paper", ["corpus.max_verses=1500", f"batches.tokens={args.tokens}"])
    recipe.model |= dict.fromkeys(("embedding_size", "hidden_size", "decoder_hidden_size"), args.width)
    recipe.model |= {"sparse_embeddings": True, "language_dropout": 0.0}
    recipe.training |= {"max_steps": args.steps, "snapshots": 0, "save_strategy": "no", "bf16": bf16, "use_cpu": on_cpu}
    english, sources = split_english(find_translations(args.data_dir))
    corpus = prepare_corpus(english, sources[:: -(-len(sources) // BIBLES)], recipe.corpus)
    stream = TokenBatches(corpus, recipe.batches, seed=0)
    batches = [stream[step] for step in range(args.steps)]
    validation = list(held_out_batches(corpus, translate=True, verses=BIBLES * 32))[:VALIDATION_BATCHES]

    config = new_model(recipe, corpus).config
    settings = {
        **{name: getattr(config, name) for name in ("vocab_size", "target_vocab_size", "dropout")},
        **{name: recipe.training[name] for name in ("learning_rate", "max_grad_norm")},
        "width": args.width,
        "steps": args.steps,
        "validation_batches": len(validation),
        "sparse": not args.dense_peer,
        "bf16": bf16,
        "threads": torch.get_num_threads(),
        "device": str(args.device),
        "cpu_time": args.cpu_time,
    }
    timed = batches[WARM_UP_STEPS:]
    tokens = sum(int((batch["labels"] >= 0).sum()) for batch in timed)
    measured, machine_rates = defaultdict(list), []
    for _ in range(args.runs):
        set_seed(0)
        with tempfile.TemporaryDirectory() as folder:
            runs = {"ours": train_ours(new_model(recipe, corpus), recipe, batches, validation, clock, Path(folder))}
            machine_rates.append(matrix_product_rate(torch.bfloat16 if bf16 else torch.float32, args.device, clock))
            runs |= {peer: train_peer(peer, settings, batches, validation, Path(folder)) for peer in args.peers}
        for name, run in runs.items():
            measured[name].append(tokens / (run["clocks"][-1] - run["clocks"][WARM_UP_STEPS - 1]))
            print(f"{name}: {measured[name][-1]:,.0f} target tokens a second, validation loss {run['loss']:.3f}")

    rates, machine_rate = {name: median(values) for name, values in measured.items()}, median(machine_rates)
    fastest = max(args.peers, key=rates.get)
    reached = sum(operations(batch, config) for batch in timed) * rates["ours"] / tokens
    result = {
        "ours": round(rates["ours"]),
        "peer": round(rates[fastest]),
        "ratio": round(rates["ours"] / rates[fastest], 2),
        "unit": "target tokens a second",
        "peer_name": fastest,
        "matmul_share": round(reached / machine_rate, 3),
        "machine_gflops": round(machine_rate / 1e9),
        "ours_loss": round(runs["ours"]["loss"], 3),
        "peer_loss": round(runs[fastest]["loss"], 3),
    }
    shown = ("device", "bf16", "threads", "vocab_size", "target_vocab_size")
    print(json.dumps(result | {name: settings[name] for name in shown}))


if __name__ == "__main__":
    main()
