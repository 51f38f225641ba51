"""Rebuild the shipped WALS, Grambank and Glottolog tables, their predictions, the model of texts, and the map."""

import argparse
import sys
from pathlib import Path

from hf_crosslingual.cli import run_guarded
from hf_crosslingual.errors import InputError
from hf_langvec.databases.wals_grambank import load_database
from hf_langvec.languages import glottolog
from hf_langvec.rebuild.databases.land import land_arrays
from hf_langvec.rebuild.databases.predictions import predict, prediction_arrays, whole_table
from hf_langvec.rebuild.databases.sources import read_grambank, read_wals
from hf_langvec.rebuild.databases.tables import database_arrays, glottolog_arrays
from hf_langvec.rebuild.databases.text_model import build_text_model
from hf_langvec.shipped_tables import DATABASE_TABLES, TABLE_FORMAT

STEPS = ("land", "tables", "predictions", "text")
READERS = {"wals": read_wals, "grambank": read_grambank}


def run() -> None:
    parser = argparse.ArgumentParser(prog="python -m hf_langvec.rebuild.databases", description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True, help="the folder that `langvec data` fills")
    parser.add_argument("--cache-dir", type=Path, help="for the step text: the cache of rebuild.profile")
    parser.add_argument("--land", type=Path, help="for the step land: land-50m.json of the npm package world-atlas")
    parser.add_argument("--steps", choices=STEPS, nargs="+", default=STEPS, help="default: all")
    args = parser.parse_args()
    for step, flag, path in (("land", "--land", args.land), ("text", "--cache-dir", args.cache_dir)):
        if step in args.steps and path is None:
            raise InputError(f"The step {step} needs {flag}. Give it, or choose other --steps.")

    if "land" in args.steps:
        TABLE_FORMAT.write(DATABASE_TABLES / "land.npz", land_arrays(args.land))
    if "tables" in args.steps:
        TABLE_FORMAT.write(DATABASE_TABLES / glottolog.FILE_NAME, glottolog_arrays(args.data_dir))
        for name, read in READERS.items():
            TABLE_FORMAT.write(DATABASE_TABLES / f"{name}.npz", database_arrays(read(args.data_dir)))
    for name, read in READERS.items() if "predictions" in args.steps else ():
        database = load_database(name)
        table = whole_table(database, read(args.data_dir))
        arrays = prediction_arrays(database, table, predict(database, table))
        TABLE_FORMAT.write(DATABASE_TABLES / f"{name}-predictions.npz", arrays)
    if "text" in args.steps:
        build_text_model(args.data_dir, args.cache_dir, DATABASE_TABLES)


def main() -> int:
    return run_guarded("rebuild", run)


if __name__ == "__main__":
    sys.exit(main())
