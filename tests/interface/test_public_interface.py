"""Programs written against a release keep working: each line of interface.txt is a fact that must stay true.

Run this file as a script to add the facts about new names and flags. It never removes one.
"""

import argparse
import contextlib
import dataclasses
import inspect
import io
import json
import pkgutil
import re
import tempfile
from pathlib import Path

import pytest

import hf_langvec.cli
import hf_langvec.lang2vec
import hf_lexrel.cli
from hf_crosslingual.cli import build_parser

ROOT = Path(__file__).parents[2]
PINNED = Path(__file__).with_name("interface.txt")
MODEL = ROOT / "tests" / "fixtures" / "format_1" / "cross_encoder" / "whole"
COMMANDS = {"lexrel": hf_lexrel.cli, "langvec": hf_langvec.cli}
# Public beside the packages' own exports, since the manual uses them.
DOCUMENTED = [
    "hf_crosslingual.errors.HubError",
    "hf_crosslingual.errors.InputError",
    "hf_crosslingual.errors.MissingExtraError",
    "hf_crosslingual.tables.TableOptions",
    "hf_langvec.loading.open_encoder",
    "hf_langvec.profile.descriptions.describe_feature",
    "hf_langvec.profile.report.write_report",
    "hf_langvec.training.recipe.load_recipe",
    "hf_langvec.training.run.train",
    "hf_langvec.vectors.extraction.bibles_of_corpus",
    "hf_langvec.vectors.samples.VerseSampler",
    "hf_lexrel.training.recipe.load_recipe",
    "hf_lexrel.training.run.train",
]
SENTENCE = "1\tdog\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tchien\tchien\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
JSON_COMMANDS = [
    "lexrel classify dog chien --model {model}",
    "lexrel audit {pairs} --model {model}",
    "lexrel evaluate --input {pairs} --model {model}",
    "lexrel paths --source {trees} --pairs {pairs}",
    "langvec features hin --feature S_SOV",
    "langvec nearest hin --among urd",
    "langvec distance hin urd",
    "langvec vectors hin",
    "langvec evaluate --vectors released --folds 2 --c 1 --among hin,urd,deu,fra,spa,jpn,kor,tam",
    "langvec profile {bible}",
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


def python_facts():
    modules = (hf_lexrel, hf_langvec, hf_langvec.lang2vec)
    names = [f"{module.__name__}.{name}" for module in modules for name in module.__all__]
    for name in [*names, *DOCUMENTED]:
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


def key_paths(value, path=""):
    if isinstance(value, list) and value:
        yield from key_paths(value[0], f"{path}[]")
    elif isinstance(value, dict):
        for key, inner in value.items():
            inner_path = f"{path}.{re.sub(r'^(S|P|INV)_.*', 'FEATURE', key)}"
            yield inner_path
            yield from key_paths(inner, inner_path)


def json_facts():
    with tempfile.TemporaryDirectory() as folder:
        files = {"pairs": Path(folder, "pairs.tsv"), "trees": Path(folder, "trees.conllu")}
        files["pairs"].write_text("x\ty\tlabel\ndog\tchien\tequivalence\n")
        files["trees"].write_text(SENTENCE)
        files |= {"model": MODEL, "bible": ROOT / "examples" / "data" / "spanish-gospels.txt.xz"}
        for line in JSON_COMMANDS:
            program, *arguments = (word.format(**files) for word in line.split())
            with contextlib.redirect_stdout(io.StringIO()) as output:
                assert COMMANDS[program].main([*arguments, "--json"]) == 0
            for path in key_paths(json.loads(output.getvalue().splitlines()[0])):
                yield f"{program} {arguments[0]} --json prints {path}"


def current_facts():
    return {*python_facts(), *flag_facts(), *json_facts()}


@pytest.fixture(scope="module")
def facts():
    return current_facts()


def test_all_that_was_released_is_still_true(facts):
    assert sorted(set(PINNED.read_text().splitlines()) - facts) == []


def test_all_that_is_public_is_pinned(facts):
    assert sorted(facts - set(PINNED.read_text().splitlines())) == [], f"Run: python {__file__}"


if __name__ == "__main__":
    PINNED.write_text("".join(f"{fact}\n" for fact in sorted(current_facts().union(PINNED.read_text().splitlines()))))
