"""Write api.md from the signatures and docstrings of what the two packages export."""

import ast
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "api.md"
HEAD = """\
# API reference

The calls that do a whole job come first, and the building blocks after them. Import each name from its package, as in
`from hf_lexrel import load_pipeline`. Bad input raises `hf_crosslingual.InputError`.
This page is generated from the docstrings by `python docs/make_api_reference.py`.
"""
# The calls that do a whole job, with what they return. Every other export follows as a building block.
JOBS = {
    "Relate two terms": "hf_lexrel: load_pipeline LexicalRelationPipeline RELATIONS",
    "Audit a glossary or a catalogue": "hf_lexrel: audit_glossary AuditResult Finding GlossaryEntry",
    "Find related words": "hf_lexrel: find_related RelatedResult RelatedTerm",
    "Align two vocabularies": "hf_lexrel: align_terms AlignmentResult AlignedConcept Match",
    "Train, score and share a relation model": "hf_lexrel: train evaluate_model EvaluationResult Scores push_to_hub",
    "Get language vectors": "hf_langvec: embed_texts TextVectors get_vectors Vectors get_embedding split_parts",
    "Plot language vectors": "hf_langvec: plot_vectors VectorPlots",
    "Look up features": "hf_langvec: get_features Features get_values get_languages Answers write_answers",
    "Compare languages": "hf_langvec: get_distances Distances get_nearest Ranking get_transfer TransferRanking",
    "Rank languages for a text": "hf_langvec: get_nearest_to_text get_transfer_for_text",
    "Pick diverse languages": "hf_langvec: sample_languages Sample DiversityScore",
    "Sketch a grammar from a text": "hf_langvec: profile_text profile_texts profile_pairs Profile write_report",
    "Fill the gaps of a database": "hf_langvec: fill_database Filled",
    "Train and share a translation model": "hf_langvec: train load_recipe push_to_hub reproduce_paper",
}
# Other methods are listed if they have a docstring.
USUAL_METHODS = {"__init__", "__call__", "forward", "record", "records", "to_dict", "to_frame", "to_long_frame"}


def parse(path: Path) -> list[ast.stmt]:
    return ast.parse(path.read_text(encoding="utf-8")).body


def definition(module: Path, name: str) -> ast.stmt:
    """Follow imports to the statement that defines `name`."""
    for node in parse(module / "__init__.py" if module.is_dir() else module.with_suffix(".py")):
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            return definition(ROOT.joinpath(*str(node.module).split(".")), name)
        if name in (getattr(node, "name", None), *map(ast.unparse, getattr(node, "targets", []))):
            return node
    raise LookupError(f"{module} does not define {name}.")


def signature(name: str, function: ast.FunctionDef, indent: str = "") -> str:
    if "property" in "".join(map(ast.unparse, function.decorator_list)):
        return f"{indent}{name}: {ast.unparse(function.returns)}"
    arguments = re.sub(r"^(self|cls)(, )?", "", ast.unparse(function.args))
    returned = "" if name == "__init__" else f" -> {ast.unparse(function.returns)}"
    return textwrap.indent(textwrap.fill(f"{name}({arguments}){returned}", 100, subsequent_indent="    "), indent)


def code(*lines: str) -> str:
    return "\n".join(["```text", *lines, "```"])


def prose(node: ast.ClassDef | ast.FunctionDef) -> str:
    """The docstring, with its `Args:` as a list."""
    return re.sub(r"^    ([\w, ]+): ", r"- `\1`: ", (ast.get_docstring(node) or "").replace("Args:\n", ""), flags=re.M)


def is_listed(method: ast.FunctionDef) -> bool:
    return method.name in USUAL_METHODS or (not method.name.startswith("_") and bool(ast.get_docstring(method)))


def describe_class(node: ast.ClassDef) -> Iterator[str]:
    methods = [item for item in node.body if isinstance(item, ast.FunctionDef) and is_listed(item)]
    fields = [ast.unparse(item) for item in node.body if isinstance(item, ast.AnnAssign)]
    bases = ", ".join(map(ast.unparse, node.bases))
    yield code(
        f"class {node.name}" + (f"({bases})" if bases else ""),
        *(f"    {field.partition(' = field(')[0]}" for field in fields if not field.startswith("_")),
        *(signature(method.name, method, "    ") for method in methods),
    )
    yield prose(node)
    yield from (f"**`{method.name}`**: {prose(method)}" for method in methods if prose(method))


def exports(package: str) -> Iterator[tuple[str, ast.stmt]]:
    for line in parse(ROOT / package / "__init__.pyi"):
        name = line.names[0].name
        yield name, definition(ROOT.joinpath(package, *line.module.split(".")), name)


def describe(package: str, name: str, node: ast.stmt) -> Iterator[str]:
    yield f"### {package}.{name}"
    if isinstance(node, ast.ClassDef):
        yield from describe_class(node)
    elif isinstance(node, ast.FunctionDef):
        yield from (code(signature(name, node)), prose(node))
    else:
        yield code(ast.unparse(node))


def reference() -> str:
    parts = [HEAD.strip()]
    remaining = {package: dict(exports(package)) for package in ("hf_lexrel", "hf_langvec")}
    for job, listed in JOBS.items():
        package, names = listed.split(": ")
        parts.append(f"## {job}")
        for name in names.split():
            parts += describe(package, name, remaining[package].pop(name))
    for package, nodes in remaining.items():
        parts.append(f"## Building blocks of {package}")
        for name in sorted(nodes, key=str.lower):
            parts += describe(package, name, nodes[name])
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
