"""Measure `lexrel audit` on errors that translators made and later corrected, beside LaBSE's cosine and `pofilter`.

    python benchmarks/measurements/real_errors.py --data-dir DATA [--split development] [--size 20] [--catalogue 50]

Each project's errors in one language are put back among its unchanged entries, and that file is audited. Errors of
meaning and omissions make the score. Wrong senses, which only a context shows, are counted apart.

False alarms are counted twice. The entries `drawn` at random have sources that the audit's networks were not trained
on, though the relation model may have been. The `unseen` ones have a source of read.tsv, which no training saw, and
which some translator found hard. The errors are model-labelled, and the unchanged entries only presumed right.

A judge reads the entries that are scored. Name one with --judge, or have its prompts answered elsewhere: `--record
FOLDER` writes instructions.txt and files named NNN.prompt.txt, with no label in them. Save each reply beside its prompt
as NNN.answer.txt, and run the same command with `--replay FOLDER`.
"""

import argparse
import csv
import hashlib
import json
import logging
import random
import shelve
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import polib
from audit_errors import cosines, pofilter_fails, print_table
from sklearn.metrics import roc_auc_score
from tqdm import tqdm

from hf_crosslingual.cli import positive, run_guarded
from hf_crosslingual.errors import InputError
from hf_lexrel import audit_glossary
from hf_lexrel.audit import THRESHOLD
from hf_lexrel.audit.checks.wording import bare
from hf_lexrel.audit.second_reader.cache import OpinionCache
from hf_lexrel.audit.second_reader.cases import Case
from hf_lexrel.audit.second_reader.chat import Chat
from hf_lexrel.audit.second_reader.controls import control_questions
from hf_lexrel.audit.second_reader.prompt import INSTRUCTIONS, messages_for, read_reply
from hf_lexrel.audit.second_reader.reader import SecondReader, batches, unique
from hf_lexrel.commands.model_options import add_model_arguments, model_arguments
from hf_lexrel.loading import as_pipeline
from hf_lexrel.supervision.real_lists import split_of
from hf_lexrel.supervision.word_lists import TERM_PROJECTS, prepared_rows, source_key

ERRORS, WRONG_SENSE, UNCHANGED = ("meaning", "omission"), "wrong_sense", "unchanged"
SEED = 0


class Row(NamedTuple):
    project: str
    language: str
    context: str
    source: str
    translation: str
    label: str
    drawn: bool = False
    unseen: bool = False


def is_in(split, source):
    half = hashlib.sha256(f"{SEED} {source_key(source)}".encode()).digest()[0] % 2
    return split in ("both", ("development", "test")[half])


def catalogues(args):
    """The rows of each project and language that has an error in this split."""

    def rows_of(name):
        return prepared_rows(args.data_dir, f"corrections/{name}")

    rng = random.Random(SEED)
    read = list(rows_of("read.tsv"))
    kept_from_training = {source_key(row["source"]) for row in read}
    errors = [
        Row(*(row[name] for name in ("project", "language", "context", "source", "before", "label")))
        for row in read
        if row["label"] in (*ERRORS, WRONG_SENSE) and is_in(args.split, row["source"])
    ]
    errors = list({row[:4]: row for row in errors}.values())  # a catalogue holds one translation of a message
    wrong, unchanged = defaultdict(list), defaultdict(dict)
    for row in rng.sample(errors, min(args.size or len(errors), len(errors))):
        wrong[row[:2]].append(row)
    for cells in rows_of("unchanged.tsv"):
        row = Row(*(cells[name] for name in Row._fields[:5]), UNCHANGED)
        unchanged[row[:2]][row[:4]] = row

    def is_unseen(source):
        return source_key(source) in kept_from_training and is_in(args.split, source)

    def may_be_drawn(source):
        is_held_out = split_of(bare(source)) in {"both": ("development", "test")}.get(args.split, [args.split])
        return is_held_out and (source_key(source) not in kept_from_training or is_unseen(source))

    for (project, language), own in sorted(wrong.items()):
        rng, taken = random.Random(f"{SEED} {project} {language}"), {row[:4] for row in own}
        others = [row for key, row in unchanged[project, language].items() if key not in taken]
        rng.shuffle(others)
        drawn, unseen = (
            [row for row in others if fits(row.source)][: args.unchanged * len(own)]
            for fits in (may_be_drawn, is_unseen)
        )
        scored = dict.fromkeys(drawn + unseen)
        rest = [row for row in others if row not in scored][: args.catalogue]
        rows = [*own, *(row._replace(drawn=row in drawn, unseen=row in unseen) for row in scored), *rest]
        yield rng.sample(rows, len(rows))


def audited(rows, pipeline):
    """Terms are saved as a table, and interface strings as a gettext catalogue."""
    with tempfile.TemporaryDirectory() as folder:
        if rows[0].project in TERM_PROJECTS:
            path = Path(folder, "terms.csv")
            with open(path, "w", encoding="utf-8", newline="") as file:
                cells = ((row.source, row.translation, row.context) for row in rows)
                csv.writer(file).writerows([("source", "translation", "context"), *cells])
        else:
            path, catalogue = Path(folder, "messages.po"), polib.POFile(wrapwidth=0)
            catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
            for row in rows:
                catalogue.append(polib.POEntry(msgctxt=row.context or None, msgid=row.source, msgstr=row.translation))
            catalogue.save(str(path))
        return audit_glossary(path, languages=("en", rows[0].language), model=pipeline).findings


class NoChat(Chat):
    """What was not recorded and answered gets no reply."""

    def __init__(self):
        super().__init__("the recorded judge", "no address", requests_at_once=1)

    def _post(self, messages, settings):
        return {"choices": [{"message": {"content": ""}}]}


def record(cases, folder):
    with tempfile.TemporaryDirectory() as cache:
        questions = SecondReader(NoChat(), cache=OpinionCache("", Path(cache))).chosen(cases).values()
    (folder / "instructions.txt").write_text(INSTRUCTIONS, encoding="utf-8")
    for number, batch in enumerate([control_questions(), *batches(unique(list(questions)))]):
        (folder / f"{number:03}.prompt.txt").write_text(messages_for(batch)[1]["content"], encoding="utf-8")


def replaying_reader(folder, cache_folder):
    """The answers go through the audit's own parser into its cache. The control pairs count as for any judge."""
    if (folder / "instructions.txt").read_text(encoding="utf-8") != INSTRUCTIONS:
        raise InputError(f"{folder} was recorded with other instructions. Record it again.")
    cache = OpinionCache("recorded", cache_folder)
    for answer in sorted(folder.glob("*.answer.txt")):
        prompt = answer.with_name(answer.name.replace(".answer.", ".prompt.")).read_text(encoding="utf-8")
        questions = [{name: value for name, value in entry.items() if name != "id"} for entry in json.loads(prompt)]
        cache.add(questions, read_reply(answer.read_text(encoding="utf-8"), len(questions)))
    return SecondReader(NoChat(), cache=cache)


def methods(table):
    """For each, what it flags and how it ranks. The cosine gets the threshold that gives the audit's false alarms."""
    right = table[table.drawn]
    found = {"The audit": (table.flagged, table.suspicion)}
    if "judge_flagged" in table:
        found["The audit with the judge"] = (table.judge_flagged, table.judge_suspicion)
    for name, share in (("at the audit's false alarms", right.flagged.mean()), ("at 5%", 0.05)):
        found[f"LaBSE's cosine, {name}"] = (table.cosine < right.cosine.quantile(share), -table.cosine)
    return found | {"`pofilter`": (table.pofilter, table.pofilter)}


def print_scores(kind, table):
    wrong = table.label.isin(ERRORS)
    print(f"{kind}: {wrong.sum()} errors, {table.drawn.sum():,} entries drawn, {table.unseen.sum():,} unseen.\n")
    if not (wrong.any() and table.drawn.any() and table.unseen.any()):
        return

    def against(right, flagged, rank):
        return f"{flagged[right].mean():.1%}", f"{roc_auc_score(wrong[wrong | right], rank[wrong | right]):.3f}"

    def scores(flagged, rank):
        names = ("Found", "False alarms", "AUC", "Unseen: false alarms", "Unseen: AUC")
        shares = [against(right, flagged, rank) for right in (table.drawn, table.unseen)]
        by_label = flagged[table.label != UNCHANGED].groupby(table.label)
        return dict(zip(names, [f"{flagged[wrong].mean():.1%}", *shares[0], *shares[1]], strict=True)) | {
            label: f"{own.sum()} of {len(own)}" for label, own in by_label
        }

    print_table({name: scores(*method) for name, method in methods(table).items()})
    if "judge_unjudged" in table:
        print(f"Left unjudged with the judge: {table.judge_unjudged.sum()}. They count as the audit alone has them.\n")


def as_table(rows, findings):
    return pd.DataFrame(rows).assign(
        kind=["Terms" if row.project in TERM_PROJECTS else "Interface strings" for row in rows],
        flagged=[finding.flagged for finding in findings],
        suspicion=[finding.suspicion for finding in findings],
        findings=[" | ".join(f"{one.kind}: {one.message}" for one in finding.problems) for finding in findings],
        suggestions=[" | ".join(finding.suggestions) for finding in findings],
    )


def measure(args, scratch):
    if args.record:
        args.record.mkdir(parents=True, exist_ok=True)
        if any(args.record.iterdir()):
            raise InputError(f"{args.record} is not empty. Old answers would be taken for those of the new prompts.")
    reader = replaying_reader(args.replay, scratch) if args.replay else SecondReader.at(args.judge, args.judge_url)
    if reader:
        reader.try_out()
    logging.disable(logging.WARNING)
    pipeline, rows, findings = as_pipeline(**model_arguments(args)), [], []
    for own in tqdm(list(catalogues(args)), unit=" catalogues"):
        rows += own
        findings += audited(own, pipeline)
    logging.disable(logging.NOTSET)

    everything = as_table(rows, findings)
    table = everything[(everything.label != UNCHANGED) | everything.drawn | everything.unseen].copy()
    cases = [Case(findings[at], passes=lambda suggestion: False) for at in table.index]  # suggestions are not scored
    if args.record:
        record(cases, args.record)
    if reader:
        judged = reader.reread(cases, THRESHOLD)
        table["judge_flagged"] = [finding.flagged for finding in judged]
        table["judge_suspicion"] = [finding.suspicion for finding in judged]
        table["judge_unjudged"] = [bool(finding.unjudged) for finding in judged]
        table["judge_reason"] = [finding.opinion.reason if finding.opinion else "" for finding in judged]
    table["pofilter"] = list(map(pofilter_fails, table.source, table.translation, table.language))
    with shelve.open(str(args.cache or scratch / "vectors")) as vectors:
        table["cosine"] = cosines(table.rename(columns={"source": "x", "translation": "y"}), vectors)
    if args.table:
        table.to_csv(args.table, sep="\t", index=False)
    for kind, own in sorted(table.groupby("kind"), key=lambda group: group[0] != "Terms"):
        print_scores(kind, own)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--data-dir", type=Path, required=True)
    add("--split", choices=("test", "development", "both"), default="test", help="halves by English source")
    add("--size", type=positive, metavar="N", help="draw this many errors (default: all)")
    add("--unchanged", type=positive, default=7, metavar="N", help="of each kind, for each error (%(default)s)")
    add("--catalogue", type=int, metavar="N", help="further entries in each file (default: all, up to about 350)")
    add("--cache", type=Path, help="a file in which to keep LaBSE's vectors between runs")
    add("--table", type=Path, help="write every scored entry with its label and its scores")
    add("--record", type=Path, metavar="FOLDER", help="write the judge's prompts")
    add("--replay", type=Path, metavar="FOLDER", help="score the answers to them")
    add("--judge", metavar="MODEL")
    add("--judge-url", metavar="URL")
    add_model_arguments(parser)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(run_guarded("real_errors.py", lambda: measure(parser.parse_args(), Path(scratch))))
