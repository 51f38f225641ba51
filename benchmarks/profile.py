"""A whole typological profile, against the time that eflomal needs only to align the same text.

Ours is the wall time of `langvec profile FILE --json`, from the start of the process: reading, linking, predicting.
The peer's is that of one eflomal call on text that is already read, paired and tokenised, with one sampler.
It aligns in both directions, as its users do before they symmetrise. Both sides get the same number of threads.
"""

import argparse
import importlib.util
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path


def yield_to_standard_module() -> None:
    """Python searches a script's folder first, so `import profile` in any benchmark (torch does it) lands here."""
    spec = importlib.util.spec_from_file_location("profile", Path(sysconfig.get_path("stdlib")) / "profile.py")
    assert spec is not None and spec.loader is not None
    sys.modules["profile"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["profile"])


def time_profile(path: Path) -> float:
    command = [sys.executable, "-c", "import sys, hf_langvec.cli as cli; sys.exit(cli.main())", "profile", "--json"]
    start = time.perf_counter()
    subprocess.run([*command, str(path)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def time_eflomal(path: Path) -> tuple[float, int]:
    """Seconds, and the number of verses: exactly those that the profile analyses."""
    from hf_crosslingual.errors import require
    from hf_langvec.profile.english.data import load_english
    from hf_langvec.profile.linking.linked_text import align_bible
    from hf_langvec.texts.bibles import read_bible

    aligner = require("eflomal", "paths").Aligner(n_samplers=1)
    text = align_bible(read_bible(path), load_english().bible)
    verses = range(len(text.texts))
    english = [" ".join(word.lower() for word in text.english.words(verse) if word[0].isalnum()) for verse in verses]
    foreign = [" ".join(text.translation.verse_words(verse)) for verse in verses]
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        aligner.align(english, foreign, links_filename_fwd=f"{folder}/fwd", links_filename_rev=f"{folder}/rev")
        return time.perf_counter() - start, len(verses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, default=Path("../shared/data"))
    parser.add_argument("--language", default="aai", help="the ISO code of a Bible (default: the first of the corpus)")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    os.environ.update(
        dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), str(args.threads))
    )
    path = min((args.data_dir / "bible" / "corpus").glob(f"{args.language}-*"), default=None)
    if path is None:
        parser.error(f"{args.data_dir}/bible/corpus has no Bible in {args.language}")

    ours = sorted(time_profile(path) for _ in range(3))[1]
    peer, verses = time_eflomal(path)
    result = {"ours": round(ours, 3), "peer": round(peer, 3), "ratio": round(peer / ours, 2), "unit": "seconds"}
    print(json.dumps(result | {"file": path.name, "verses": verses, "threads": args.threads}))


if __name__ == "__main__":
    main()
elif __name__ == "profile":
    yield_to_standard_module()
