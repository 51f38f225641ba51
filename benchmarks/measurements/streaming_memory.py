"""Peak memory of `lexrel paths` and `lexrel audit` on an input, and on one ten times its size.

    python benchmarks/measurements/streaming_memory.py paths CACHE [--induce ALIGNER]
    python benchmarks/measurements/streaming_memory.py audit [--entries 100000]

CACHE is the cache folder of `python -m hf_lexrel.rebuild.paths`.
`paths` reads every tenth sentence of the parsed English-Chinese corpus, then all of it, for the same noun pairs.
`audit` reads made-up entries, all different, with a tiny untrained model, and writes both an output and a report.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

import psutil

from hf_crosslingual.cli import print_json
from hf_lexrel.paths.conllu import read_blocks, read_conllu

Run = tuple[int, list[object]]  # the size of the input, and the arguments of `lexrel`


def peak_mib(arguments: list[object]) -> int:
    """The highest total resident memory of the command and its worker processes, sampled ten times a second."""
    program = "import sys; from hf_lexrel.cli import main; sys.exit(main())"
    process = psutil.Popen([sys.executable, "-c", program, *map(str, arguments)], stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        time.sleep(0.1)
    if process.returncode:
        sys.exit(process.returncode)
    return peak // 2**20


def paths_runs(args: argparse.Namespace, folder: Path) -> Iterator[Run]:
    sides = {"source": args.cache / "en-zh.en.conllu", "target": args.cache / "en-zh.zh.conllu"}
    commonest = []
    for path in sides.values():
        nouns = (w for s in read_conllu(path) for w, tag in zip(s.lemmas, s.tags, strict=True) if tag == "NOUN")
        commonest.append([noun for noun, _ in Counter(nouns).most_common(200)])
    (folder / "pairs.tsv").write_text("x\ty\n" + "".join(f"{x}\t{y}\n" for x, y in product(*commonest)), "utf-8")
    links = (args.cache / "en-zh.alignments").read_text().splitlines(keepends=True)
    for size in (len(links) // 10, len(links) // 10 * 10):
        arguments: list[object] = ["paths", "--pairs", folder / "pairs.tsv", "--output", folder / "paths.tsv"]
        step = len(links) // size
        for side, path in sides.items():
            with open(folder / side, "w", encoding="utf-8") as file:
                blocks = islice(read_blocks(path), 0, size * step, step)
                file.writelines("\n".join(block.lines) + "\n\n" for block in blocks)
            arguments += [f"--{side}", folder / side]
        (folder / "alignments").write_text("".join(links[: size * step : step]))
        yield size, arguments + (["--aligner", args.induce] if args.induce else ["--alignments", folder / "alignments"])


def save_tiny_model(folder: Path) -> None:
    from transformers import BertTokenizer

    from hf_lexrel.configuration_cross_encoder import CrossEncoderConfig
    from hf_lexrel.modeling_cross_encoder import CrossEncoderForRelationClassification

    syllables = ["".join(letters) for letters in product(ascii_lowercase, repeat=2)]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *syllables, *(f"##{each}" for each in syllables)]
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = CrossEncoderConfig(encoder_config={"vocab_size": len(tokens), **sizes}, separate_layers=0, head_size=8)
    CrossEncoderForRelationClassification(config).save_pretrained(folder)
    BertTokenizer(vocab={token: index for index, token in enumerate(tokens)}).save_pretrained(folder)


def audit_runs(args: argparse.Namespace, folder: Path) -> Iterator[Run]:
    save_tiny_model(folder / "model")
    generator = random.Random(0)
    for size in (args.entries, 10 * args.entries):
        with open(folder / "glossary.tsv", "w") as file:
            for _ in range(size):
                print(*("".join(generator.choices(ascii_lowercase, k=8)) for _ in "xy"), "a note", sep="\t", file=file)
        outputs = ["--output", folder / "audited.csv", "--report", folder / "report.html"]
        yield size, ["audit", folder / "glossary.tsv", "--model", folder / "model", "--batch-size", 256, *outputs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    paths, audit = commands.add_parser("paths"), commands.add_parser("audit")
    paths.add_argument("cache", type=Path)
    paths.add_argument("--induce", choices=("eflomal", "builtin"), help="align too, instead of reading alignments")
    audit.add_argument("--entries", type=int, default=100_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for size, arguments in (paths_runs if args.command == "paths" else audit_runs)(args, Path(folder)):
            print_json({"size": size, "peak_mib": peak_mib(arguments)})


if __name__ == "__main__":
    main()
