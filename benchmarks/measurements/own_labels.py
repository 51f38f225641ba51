"""Train the cross-encoder on the monolingual relation sets, each with its own labels, and score it without the lexicon.

    python benchmarks/measurements/own_labels.py --data-dir DATA [SET...] [--set KEY=VALUE] [--no-test]

Each run is `lexrel train --from default` with its defaults. K&H+N was drawn from WordNet, which the default model was
taught, so it starts from the bare encoder. `--no-test` gives the validation score alone, for comparing settings.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

ENGLISH = ("K&H+N", "BLESS", "EVALution", "ROOT09")
COGALEX_VI = ("english", "german", "chinese")
FROM_THE_ENCODER = ["--recipe", "cross-encoder", "--set", "training.learning_rate=2e-4"]


def sets(folder):
    """By name: the training file, the validation file if there is one, and the test files."""
    found = {
        name: (folder / name / "train.tsv", folder / name / "val.tsv", [folder / name / "test.tsv"]) for name in ENGLISH
    }
    found["CogALex-V"] = (folder / "CogALex-V/train.tsv", None, [folder / "CogALex-V/test.tsv"])
    for language in COGALEX_VI:
        train, validation, test = (
            folder / f"CogALex-VI/{part}_{language}_data.txt" for part in ("train", "validgold", "gold")
        )
        italian = [folder / "CogALex-VI/gold_italian_data.txt"] * (language == "english")  # it has no training pairs
        found[f"CogALex-VI-{language}"] = (train, validation, [test, *italian])
    return found


def lexrel(*arguments):
    command = [Path(sys.executable).with_name("lexrel"), *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="SET")
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--no-test", action="store_true")
    args = parser.parse_args()
    available = sets(args.data_dir / "relations")
    for name in args.names or available:
        train, validation, tests = available[name]
        options = FROM_THE_ENCODER if name == "K&H+N" else ["--from", "default"]
        options = [*options, *(["--validation", validation] if validation else []), *(f"--set={s}" for s in args.set)]
        ignored = ["--ignore-label", "RANDOM"] if name.startswith("CogALex") else []  # as the shared tasks did
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder, "model")
            scores = {"validation": lexrel("train", "--train", train, "--output", model, *options)["development"]["f1"]}
            for test in () if args.no_test else tests:
                scores[test.name] = lexrel("evaluate", "--model", model, "--input", test, *ignored)["f1"]
        print(json.dumps({"set": name, **{key: round(value, 3) for key, value in scores.items()}}), flush=True)


if __name__ == "__main__":
    main()
