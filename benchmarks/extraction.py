"""MTCell extraction against two loops of `nn.LSTMCell`, on the same verses in float32.

`ratio` is against a loop over single sentences, and `batched_ratio` against one over batches sorted by length, at its
fastest batch size. All sides start from token ids. Speed does not depend on the weights, so the encoder is a new one.
"""

import argparse
import json
from functools import partial
from statistics import median

import numpy as np
import torch
from timing import add_timing_arguments, make_clock
from torch.nn.utils.rnn import pad_sequence

from hf_crosslingual.hardware import supports_bf16
from hf_langvec.configuration_langvec import LangVecConfig
from hf_langvec.modeling_langvec import LangVecEncoder
from hf_langvec.nmt.corpus.prepared import Sentences
from hf_langvec.nmt.corpus.tokenization import ANY_LANGUAGE_ID, END_ID, PAD_ID, BulkEncoder, train_source_tokenizer
from hf_langvec.nmt.corpus.translations import find_translations
from hf_langvec.nmt.extraction.cells import CellReader
from hf_langvec.texts.bibles import read_bible

TOKENIZER_BIBLES = 24
BATCH_SIZES = (64, 256, 1024)


def as_cell(encoder):
    cell = torch.nn.LSTMCell(encoder.config.embedding_size, encoder.config.hidden_size, device=encoder.device)
    cell.load_state_dict({name.removesuffix("_l0"): value for name, value in encoder.lstm.state_dict().items()})
    return cell


@torch.inference_mode()
def loop_over_sentences(embed, cell, sentences):
    total = cell.weight_hh.new_zeros(cell.hidden_size, dtype=torch.float64)
    for ids in sentences:
        state = None
        for embedding in embed(ids.to(total.device)):
            state = cell(embedding, state)
            total += state[1]
    return (total / sum(map(len, sentences))).numpy(force=True)


@torch.inference_mode()
def loop_over_batches(embed, cell, sentences, batch_size):
    total = cell.weight_hh.new_zeros(cell.hidden_size, dtype=torch.float64)
    sentences = sorted(sentences, key=len)
    for start in range(0, len(sentences), batch_size):
        state = None
        for ids in pad_sequence(sentences[start : start + batch_size], padding_value=PAD_ID).to(total.device):
            state = cell(embed(ids), state)
            total += (ids != PAD_ID).float() @ state[1]
    return (total / sum(map(len, sentences))).numpy(force=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", default="../shared/data")
    parser.add_argument("--verses", type=int, default=1024)
    parser.add_argument("--embedding-size", type=int, default=512)
    parser.add_argument("--hidden-size", type=int, default=512)
    add_timing_arguments(parser)
    args = parser.parse_args()
    clock = make_clock(args.device, args.cpu_time)

    translations = find_translations(args.data_dir)
    chosen = translations[:: -(-len(translations) // TOKENIZER_BIBLES)]
    bibles = [list(read_bible(translation.path).verses.values()) for translation in chosen]
    tokenizer = train_source_tokenizer((verse for bible in bibles for verse in bible[:500]), [], 8000)
    encoded = BulkEncoder(tokenizer)(bibles[0][: args.verses])
    sentences = Sentences.from_arrow(encoded)
    tensors = [torch.tensor([ANY_LANGUAGE_ID, *ids, END_ID]) for ids in encoded.to_pylist()]
    torch.manual_seed(0)
    config = LangVecConfig(vocab_size=len(tokenizer), embedding_size=args.embedding_size, hidden_size=args.hidden_size)
    encoder = LangVecEncoder(config).to(args.device).eval()
    peer_arguments = encoder.embed_tokens, as_cell(encoder), tensors

    def ours(dtype):
        return CellReader(encoder, dtype).means(sentences, ANY_LANGUAGE_ID).cell

    sides = {"peer": partial(loop_over_sentences, *peer_arguments), "ours": partial(ours, torch.float32)}
    sides |= {size: partial(loop_over_batches, *peer_arguments, size) for size in BATCH_SIZES}
    if supports_bf16(args.device):
        sides["bf16"] = partial(ours, torch.bfloat16)
    vectors, seconds = {}, {name: [] for name in sides}
    for _ in range(args.runs):
        for name, extract in sides.items():
            start = clock()
            vectors[name] = extract()
            seconds[name].append(clock() - start)

    rates = {name: round(sum(map(len, tensors)) / median(values)) for name, values in seconds.items()}
    differences = {name: float(np.abs(vector - vectors["peer"]).max()) for name, vector in vectors.items()}
    batch_size = max(BATCH_SIZES, key=rates.get)
    result = {
        "ours": rates["ours"],
        "peer": rates["peer"],
        "ratio": round(rates["ours"] / rates["peer"], 1),
        "unit": "tokens a second",
        "batched_peer": rates[batch_size],
        "batched_ratio": round(rates["ours"] / rates[batch_size], 2),
        "batch_size": batch_size,
        "max_difference": max(differences["ours"], differences[batch_size]),
        "device": str(args.device),
        "threads": torch.get_num_threads(),
    }
    if "bf16" in sides:
        result |= {"bf16_ratio": round(rates["bf16"] / rates["peer"], 1), "bf16_max_difference": differences["bf16"]}
    print(json.dumps(result))


if __name__ == "__main__":
    main()
