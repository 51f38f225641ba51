"""Write a model's `vector-space.npz`, and with --table a vector for every language that has a text.

The space is fitted to the fitting languages alone. The table reads the Gospels, NTREX, Tatoeba and the UDHR.
The same command goes on after a stop.
"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from hf_crosslingual.caches import cache_folder
from hf_crosslingual.cli import run_guarded
from hf_langvec.nmt.fitting.english import EnglishNetwork
from hf_langvec.nmt.fitting.space import TextSums
from hf_langvec.nmt.folders import SPACE_NAME
from hf_langvec.rebuild.vectors.fitting import fit_space
from hf_langvec.rebuild.vectors.sums import Source, SumCache, find_sources
from hf_langvec.rebuild.vectors.table import TABLE_TEXTS, write_table
from hf_langvec.texts.reserved import text_role


def summed(sources: Iterable[Source], cache: SumCache) -> list[tuple[Source, TextSums]]:
    return [(source, sums) for source in tqdm(list(sources), unit="text", disable=None) if (sums := cache(source))]


def rebuild(model: Path, data_dir: Path, cache_dir: Path | None = None, table: Path | None = None) -> None:
    cache = SumCache(EnglishNetwork.from_model(model), cache_dir or cache_folder("sums"))
    sources = list(find_sources(data_dir))
    fitting = (source for source in sources if text_role(source.language, source.collection) == "fitting")
    space = fit_space(cache.network, summed(fitting, cache))
    if table:
        texts = summed((source for source in sources if source.collection in TABLE_TEXTS), cache)
        lacking = {source.language for source in sources} - {source.language for source, _ in texts}
        texts += summed((source for source in sources if source.language in lacking), cache)  # Bibles with no Gospel
        write_table(space, texts, table)
    space.save(model / SPACE_NAME)  # last, so that a stop leaves the old space with the old table


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, required=True, help="the folder of a translation model")
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--cache-dir", type=Path, help="for each text's sums (default: in the Hugging Face cache)")
    parser.add_argument("--table", type=Path, help="a folder for fitted.npz and its card")
    args = parser.parse_args()
    return run_guarded("vectors", lambda: rebuild(args.model, args.data_dir, args.cache_dir, args.table))


if __name__ == "__main__":
    sys.exit(main())
