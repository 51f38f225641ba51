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

Import each name from its package, as in `from hf_lexrel import load_pipeline`. Bad input raises
`hf_crosslingual.errors.InputError`. This page is generated from the docstrings by `python docs/make_api_reference.py`.
"""
PINNED = ROOT / "tests" / "interface" / "interface.txt"  # a method is public if it is listed there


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


def describe_class(package: str, node: ast.ClassDef) -> Iterator[str]:
    public = set(re.findall(rf"^{package}\.{node.name}\.(\w+)", PINNED.read_text(encoding="utf-8"), re.MULTILINE))
    methods = [item for item in node.body if isinstance(item, ast.FunctionDef) and item.name in public]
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


def reference() -> str:
    parts = [HEAD.strip()]
    for package in ("hf_lexrel", "hf_langvec"):
        parts.append(f"## {package}")
        for name, node in sorted(exports(package), key=lambda export: export[0].lower()):
            parts.append(f"### {name}")
            if isinstance(node, ast.ClassDef):
                parts += describe_class(package, node)
            elif isinstance(node, ast.FunctionDef):
                parts += [code(signature(name, node)), prose(node)]
            else:
                parts.append(code(ast.unparse(node)))
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
