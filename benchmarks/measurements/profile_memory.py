"""The peak memory of `langvec profile` on one text, cut into verses and into 63 long pairs."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from hf_langvec.texts.bibles import read_bible

VERSES, LONG_PAIRS = 4788, 63


def peak_megabytes(pairs):
    with tempfile.TemporaryDirectory() as folder:
        english, translation = Path(folder, "en"), Path(folder, "xx")
        for path, side in zip((english, translation), zip(*pairs, strict=True), strict=True):
            path.write_text("\n".join(side), encoding="utf-8")
        command = [sys.executable, "-c", "import sys, hf_langvec.cli as cli; sys.exit(cli.main())", "profile", "--json"]
        process = subprocess.Popen([*command, translation, "--english", english], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The profile failed.")
    return usage.ru_maxrss // 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, default="../shared/data")
    parser.add_argument("--language", default="fin")
    args = parser.parse_args()

    corpus = args.data_dir / "bible" / "corpus"
    bibles = [
        read_bible(path).verses for path in (corpus / "eng-engwebp.txt.xz", min(corpus.glob(f"{args.language}-*")))
    ]
    verses = [(bibles[0][line], text) for line, text in bibles[1].items() if line in bibles[0]][:VERSES]
    size = VERSES // LONG_PAIRS
    long = [tuple(map(" ".join, zip(*verses[at : at + size], strict=True))) for at in range(0, len(verses), size)]
    unpunctuated = [(english, re.sub(r"[.,;:!?]", "", text)) for english, text in long]
    texts = {"verses": verses, "long pairs": long, "long pairs with no punctuation": unpunctuated}
    print(json.dumps({name: peak_megabytes(pairs) for name, pairs in texts.items()}))


if __name__ == "__main__":
    main()
