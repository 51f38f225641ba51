"""MTCell extraction against a loop of `nn.LSTMCell` over single sentences, on the same verses in float32.

Both sides start from token ids. Speed does not depend on the weights, so the encoder is a new one of the paper's size.
"""

import argparse
import json
import time

import numpy as np
import torch

from hf_crosslingual.hardware import supports_bf16
from hf_langvec.configuration_langvec import LangVecConfig
from hf_langvec.modeling_langvec import LangVecEncoder
from hf_langvec.nmt.corpus.prepared import Sentences
from hf_langvec.nmt.corpus.tokenization import ANY_LANGUAGE_ID, END_ID, BulkEncoder, train_source_tokenizer
from hf_langvec.nmt.corpus.translations import find_translations
from hf_langvec.nmt.extraction.cells import CellReader
from hf_langvec.texts.bibles import read_bible

TOKENIZER_BIBLES = 24


@torch.inference_mode()
def loop_over_sentences(encoder, sentences):
    cell = torch.nn.LSTMCell(encoder.config.embedding_size, encoder.config.hidden_size)
    cell.load_state_dict({name.removesuffix("_l0"): value for name, value in encoder.lstm.state_dict().items()})
    total, count = torch.zeros(encoder.config.hidden_size, dtype=torch.float64), 0
    for start, length in zip(sentences.starts, sentences.lengths, strict=True):
        ids = torch.tensor([ANY_LANGUAGE_ID, *sentences.ids[start : start + length].tolist(), END_ID])
        state = None
        for embedding in encoder.embed_tokens(ids):
            state = cell(embedding, state)
            total += state[1]
        count += len(ids)
    return (total / count).numpy()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", default="../shared/data")
    parser.add_argument("--verses", type=int, default=1024)
    parser.add_argument("--embedding-size", type=int, default=512)
    parser.add_argument("--hidden-size", type=int, default=512)
    parser.add_argument("--cpu-time", action="store_true", help="one thread, timed by CPU time: for a busy machine")
    args = parser.parse_args()
    clock = time.process_time if args.cpu_time else time.perf_counter
    if args.cpu_time:
        torch.set_num_threads(1)

    translations = find_translations(args.data_dir)
    chosen = translations[:: -(-len(translations) // TOKENIZER_BIBLES)]
    bibles = [list(read_bible(translation.path).verses.values()) for translation in chosen]
    tokenizer = train_source_tokenizer((verse for bible in bibles for verse in bible[:500]), [], 8000)
    sentences = Sentences.from_arrow(BulkEncoder(tokenizer)(bibles[0][: args.verses]))
    tokens = int((sentences.lengths + 2).sum())
    torch.manual_seed(0)
    config = LangVecConfig(vocab_size=len(tokenizer), embedding_size=args.embedding_size, hidden_size=args.hidden_size)
    encoder = LangVecEncoder(config).eval()

    def measure(extract, repeats):
        start = clock()
        vectors = [extract() for _ in range(repeats)]
        return vectors[0], repeats * tokens / (clock() - start)

    expected, peer = measure(lambda: loop_over_sentences(encoder, sentences), 1)
    found, ours = measure(lambda: CellReader(encoder).means(sentences, ANY_LANGUAGE_ID).cell, 3)
    result = {"ours": round(ours), "peer": round(peer), "ratio": round(ours / peer, 1), "unit": "tokens a second"}
    result |= {"max_difference": float(np.abs(found - expected).max()), "threads": torch.get_num_threads()}
    if supports_bf16():
        rounded, rate = measure(lambda: CellReader(encoder, torch.bfloat16).means(sentences, ANY_LANGUAGE_ID).cell, 3)
        result |= {"bf16_ratio": round(rate / peer, 1), "bf16_max_difference": float(np.abs(rounded - expected).max())}
    print(json.dumps(result))


if __name__ == "__main__":
    main()
