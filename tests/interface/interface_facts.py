"""One line for each thing that is true of today's names, signatures, flags, recipe keys and `--json` keys."""

import argparse
import contextlib
import dataclasses
import inspect
import io
import json
import pkgutil
import re
import runpy
import tempfile
from pathlib import Path
from unittest import mock

import hf_crosslingual
import hf_langvec.cli
import hf_langvec.lang2vec
import hf_lexrel.cli
from hf_crosslingual.cli import build_parser

ROOT = Path(__file__).parents[2]
MODEL = ROOT / "tests" / "fixtures" / "format_1" / "cross_encoder" / "whole"
SURVEY = ROOT / "tests" / "fixtures" / "survey_format_1"
COMMANDS = {"lexrel": hf_lexrel.cli, "langvec": hf_langvec.cli}
# Public beside the packages' own exports, since a released manual or example used them.
DOCUMENTED = [
    "hf_crosslingual.cli.print_json",
    "hf_crosslingual.cli.run_guarded",
    "hf_crosslingual.errors.HubError",
    "hf_crosslingual.errors.InputError",
    "hf_crosslingual.errors.MissingExtraError",
    "hf_crosslingual.tables.TableOptions",
    "hf_langvec.bibles.read_bible",
    "hf_langvec.cli.main",
    "hf_langvec.corpus.builder.load_bible_dataset",
    "hf_langvec.corpus.translations.find_translations",
    "hf_langvec.corpus.translations.split_english",
    "hf_langvec.loading.open_encoder",
    "hf_langvec.profile.descriptions.describe_feature",
    "hf_langvec.profile.profiler.profile_text",
    "hf_langvec.profile.report.write_report",
    "hf_langvec.training.recipe.load_recipe",
    "hf_langvec.training.run.train",
    "hf_langvec.vectors.extraction.bibles_of_corpus",
    "hf_langvec.vectors.extraction.extract_vectors",
    "hf_langvec.vectors.extraction.process_state",
    "hf_langvec.vectors.samples.VerseSampler",
    "hf_langvec.vectors.store.save_vectors",
    "hf_lexrel.audit.auditor.Audit",
    "hf_lexrel.cli.main",
    "hf_lexrel.data.glossaries.read_glossary",
    "hf_lexrel.loading.load_pipeline",
    "hf_lexrel.paths.extraction.Corpus",
    "hf_lexrel.paths.extraction.extract_paths",
    "hf_lexrel.paths.store.read_paths",
    "hf_lexrel.paths.store.write_paths",
    "hf_lexrel.trainer.DistillationTrainer",
    "hf_lexrel.training.recipe.load_recipe",
    "hf_lexrel.training.run.train",
]
MODULE_COMMANDS = ["hf_langvec.lookup.filling", "hf_langvec.lookup.rebuild", "hf_langvec.profile.building"]
MODULE_COMMANDS += ["hf_langvec.rebuild.lexical", "hf_langvec.rebuild.transfer"]
SCRIPTS = ["dataset_scripts/*.py", "examples/train_*.py"]
# Where each section of each kind of recipe is defined.
RECIPE_SECTIONS = {
    "langvec": {
        "": "hf_langvec.training.recipe:Recipe",
        "corpus.": "hf_langvec.corpus.prepared:CorpusSettings",
        "batches.": "hf_langvec.training.batches:BatchSettings",
        "model.": "hf_langvec:LangVecConfig",
        "training.": "hf_langvec:LangVecTrainingArguments",
    },
    "bilexnet": {
        "": "hf_lexrel.training.word_pair.recipe:Recipe",
        "data.": "hf_lexrel.training.word_pair.recipe:DataSettings",
        "vectors.": "hf_lexrel.training.word_pair.recipe:VectorSettings",
        "loss.": "hf_lexrel.training.word_pair.recipe:LossSettings",
        "model.": "hf_lexrel:BiLexNetConfig",
    },
    "stm": {"model.": "hf_lexrel:StmConfig"},
    "cross_encoder": {
        "": "hf_lexrel.cross_encoder.recipe:Recipe",
        "model.": "hf_lexrel.cross_encoder.recipe:ModelSettings",
        "data.": "hf_lexrel.cross_encoder.recipe:DataSettings",
        "teacher.": "hf_lexrel.cross_encoder.recipe:TeacherSettings",
    },
}
SENTENCE = "1\tdog\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tchien\tchien\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
FEATURE_ID = re.compile(r"^((S|P|INV)_.*|\d+[A-Z]|GB\d+)$")
JSON_COMMANDS = [
    "lexrel classify dog chien --model {model}",
    "lexrel audit {pairs} --model {model}",
    "lexrel evaluate --input {pairs} --model {model}",
    "lexrel paths --source {trees} --pairs {pairs}",
    "lexrel testset draw {pairs} --dictionary {dictionary} --language de --output {folder}/survey",
    "lexrel testset merge {survey} --output {folder}/test.tsv",
    "langvec features hin --feature S_SOV",
    "langvec features hin --feature 81A",
    "langvec languages --feature 81A=OVS",
    "langvec fill {table} --folds 0",
    "langvec nearest hin --among urd",
    "langvec transfer hin --among urd",
    "langvec distance hin urd",
    "langvec vectors hin",
    "langvec evaluate --vectors released --folds 2 --c 1 --among hin,urd,deu,fra,spa,jpn,kor,tam",
    "langvec profile {bible}",
    "langvec profile {bible} --database grambank",
]


def is_ours(value):
    return getattr(value, "__module__", "").startswith(("hf_lexrel", "hf_langvec", "hf_crosslingual"))


def signature_facts(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    yield f"{name} requires ({', '.join(p.name for p in named if p.default is p.empty)})"
    for place, parameter in enumerate(named, 1):
        position = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"argument {place}"
        is_literal = isinstance(parameter.default, (str, int, float, tuple, type(None)))
        yield f"{name} {position}: {parameter.name}" + (f" = {parameter.default!r}" if is_literal else "")


def class_facts(name, cls):
    own_classes = [base for base in cls.__mro__ if is_ours(base)]
    members = {key: value for base in reversed(own_classes) for key, value in vars(base).items()}
    if dataclasses.is_dataclass(cls) and own_classes != list(cls.__mro__[:-1]):
        members.pop("__init__")  # generated from a library's fields too
    fields = {key for base in own_classes for key in inspect.get_annotations(base)}
    for key in sorted(fields | members.keys()):
        if key.startswith("_") and key not in ("__init__", "__call__"):
            continue
        member = getattr(cls, key, None)
        if not inspect.isroutine(member):
            yield f"{name}.{key} exists"
        elif is_ours(member):
            yield from signature_facts(f"{name}.{key}", member)


def public_names():
    modules = (hf_crosslingual, hf_lexrel, hf_langvec, hf_langvec.lang2vec)
    return {*DOCUMENTED, *(f"{module.__name__}.{name}" for module in modules for name in module.__all__)}


def python_facts():
    for name in public_names():
        value = pkgutil.resolve_name(":".join(name.rsplit(".", 1)))
        yield f"{name} exists"
        if inspect.isclass(value):
            yield from class_facts(name, value)
        elif callable(value):
            yield from signature_facts(name, value)


def parser_facts(name, parser):
    needed = [action for action in parser._actions if action.required and action.nargs not in ("*", "?")]
    required = [(action.option_strings or [action.dest])[0] for action in needed]
    yield f"{name} requires ({', '.join(required)})"
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command, subparser in action.choices.items():
                yield from parser_facts(f"{name} {command}", subparser)
        elif not isinstance(action, argparse._HelpAction):
            for flag in action.option_strings or [action.dest.upper()]:
                yield f"{name} {flag} takes {1 if action.nargs is None else action.nargs}"
                yield from (f"{name} {flag} accepts {choice}" for choice in action.choices or ())


def flag_facts():
    for name, cli in COMMANDS.items():
        yield from parser_facts(name, build_parser(name, "", cli.__package__, cli.COMMANDS, list(cli.COMMANDS)))


class ParserCaughtError(Exception):
    """Carries a script's parser out before the script does any work."""


def script_parser(run, target):
    def catch(parser, *args):
        raise ParserCaughtError(parser)

    with mock.patch.object(argparse.ArgumentParser, "parse_args", catch):
        try:
            run(target, run_name="__main__")
        except ParserCaughtError as caught:
            return caught.args[0]


def script_facts():
    for module in MODULE_COMMANDS:
        yield from parser_facts(f"python -m {module}", script_parser(runpy.run_module, module))
    for path in (path for pattern in SCRIPTS for path in ROOT.glob(pattern)):
        yield from parser_facts(f"python {path.relative_to(ROOT).as_posix()}", script_parser(runpy.run_path, str(path)))


def recipe_facts():
    for kind, sections in RECIPE_SECTIONS.items():
        for prefix, name in sections.items():
            section = pkgutil.resolve_name(name)
            own = {key for base in section.__mro__ if is_ours(base) for key in inspect.get_annotations(base)}
            for field in (field for field in dataclasses.fields(section) if field.name in own):
                yield f"recipe of {kind} takes {prefix}{field.name}"
                if isinstance(field.default, (str, int, float, type(None))):
                    yield f"recipe of {kind} defaults to {prefix}{field.name} = {field.default!r}"
    for program, cli in COMMANDS.items():
        yield from (f"{program} has the recipe {path.stem}" for path in Path(cli.__file__).parent.glob("recipes/*"))


def key_paths(value, path=""):
    if isinstance(value, list) and value:
        yield from key_paths(value[0], f"{path}[]")
    elif isinstance(value, dict):
        for key, inner in value.items():
            inner_path = f"{path}.{FEATURE_ID.sub('FEATURE', key)}"
            yield inner_path
            if key != "distribution":  # its keys are the data's own values
                yield from key_paths(inner, inner_path)


def json_facts():
    with tempfile.TemporaryDirectory() as folder:
        files = {"pairs": Path(folder, "pairs.tsv"), "trees": Path(folder, "trees.conllu")}
        files["pairs"].write_text("x\ty\tlabel\ndog\tchien\tequivalence\n")
        files["trees"].write_text(SENTENCE)
        files |= {"model": MODEL, "bible": ROOT / "examples" / "data" / "spanish-gospels.txt.xz"}
        files |= {"folder": folder, "dictionary": Path(folder, "dictionary.tsv"), "survey": SURVEY}
        files["dictionary"].write_text("chien\tHund\n")
        files["table"] = Path(folder, "table.csv")
        files["table"].write_text("ID,a,b\nnew,0,?\n" + "".join(f"l{n},{n % 2},{n % 2}\n" for n in range(20)))
        for line in JSON_COMMANDS:
            program, *arguments = (word.format(**files) for word in line.split())
            with contextlib.redirect_stdout(io.StringIO()) as output:
                assert COMMANDS[program].main([*arguments, "--json"]) == 0
            command = " ".join(arguments[: 2 if arguments[0] == "testset" else 1])
            for path in key_paths(json.loads(output.getvalue().splitlines()[0])):
                yield f"{program} {command} --json prints {path}"


def current_facts():
    return {*python_facts(), *flag_facts(), *script_facts(), *recipe_facts(), *json_facts()}
