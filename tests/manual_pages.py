"""Read the code blocks of the manual."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[1]


def code_blocks(page, language=r"\w*"):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    return [code for name, code in blocks if re.fullmatch(language, name)]


def commands(page):
    lines = (line.removeprefix("$ ") for line in "".join(code_blocks(page)).replace("\\\n", " ").splitlines())
    return [shlex.split(line, comments=True) for line in lines if line.startswith(("lexrel ", "langvec "))]


def transcripts(page):
    """Each command that follows a `$`, with the output that the page shows for it."""
    for block in code_blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            yield shlex.split(command), shown


def as_script(page, training_options):
    """Python that runs a page's commands, with more options for `train`, and then its Python."""
    lines = ["import hf_langvec.cli, hf_lexrel.cli"]
    for program, *arguments in commands(page):
        arguments += training_options if arguments[0] == "train" else []
        lines.append(f"assert hf_{program}.cli.main({arguments!r}) == 0")
    return "\n".join([*lines, *code_blocks(page, "python")])
