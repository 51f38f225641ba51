"""A question about one translated pair, its wording, and the file that keeps a survey's questions."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.errors import InputError, check_format_version
from hf_crosslingual.text import read_text

FORMAT_VERSION = 1
KEY_FILE = "questions.json"

_WORDINGS = {
    "equivalence": "Does {x} mean the same as {y}?",
    "forward_entailment": "Is {x} a kind of, or more specific than, {y}?",
    "backward_entailment": "Is {y} a kind of, or more specific than, {x}?",
    "exclusion": "Are {x} and {y} opposites, or such that nothing can be both?",
    "other": "Is it true that {x} and {y} are not the same, not opposites, and neither is a kind of the other?",
}


class Question(NamedTuple):
    """`y` translates `english`, and `label` is the relation of `x` and `english`."""

    id: str
    x: str
    y: str
    label: str
    english: str

    def wording(self, language_name: str) -> str:
        """It leaves out `english`, which would suggest a sense that `y` may not have."""
        return _WORDINGS[self.label].format(x=f"“{self.x}” (English)", y=f"“{self.y}” ({language_name})")


def write_questions(questions: Sequence[Question], language: str, folder: Path) -> None:
    record = {"format_version": FORMAT_VERSION, "language": language, "questions": [q._asdict() for q in questions]}
    (folder / KEY_FILE).write_text(json.dumps(record, indent=1, ensure_ascii=False), encoding="utf-8")


def read_questions(folder: Path) -> list[Question]:
    path = folder / KEY_FILE
    if not path.is_file():
        raise InputError(f"{folder} has no {KEY_FILE}. Name first the folder that `lexrel testset draw` wrote.")
    try:
        record = json.loads(read_text(path, "utf-8"))
        check_format_version(record["format_version"], FORMAT_VERSION, path)
        return [Question(*(str(fields[name]) for name in Question._fields)) for fields in record["questions"]]
    except InputError:
        raise
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged. Draw again into a new folder, with the same files and seed.") from error
