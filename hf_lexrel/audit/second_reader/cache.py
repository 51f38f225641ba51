"""Keep a judge's opinions on disk, one for each entry, so that an audit that is stopped or repeated pays once."""

import contextlib
import hashlib
import json
import threading
from collections.abc import Iterable
from pathlib import Path

from hf_crosslingual.caches import cache_folder
from hf_lexrel.audit.findings import Opinion
from hf_lexrel.audit.second_reader.prompt import INSTRUCTIONS, Question


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def question_key(question: Question) -> str:
    """Without the hints, which change with the rest of the file and with the local model."""
    return _digest({**question, "hints": None})


class OpinionCache:
    """`judge` tells it from all others. The file is only appended to, so several audits can share it."""

    def __init__(self, judge: str, folder: Path | None = None) -> None:
        folder = folder or cache_folder("judge")
        self._path = folder / f"{_digest([judge, INSTRUCTIONS])}.jsonl"
        self._path.touch(mode=0o600)  # the reasons quote the user's texts
        self._lock = threading.Lock()
        self._opinions: dict[str, Opinion] = {}
        for line in self._path.read_bytes().splitlines():
            with contextlib.suppress(ValueError, TypeError):  # a line that was cut short
                key, *fields = json.loads(line)
                self._opinions[key] = Opinion(*fields)

    def get(self, question: Question) -> Opinion | None:
        return self._opinions.get(question_key(question))

    def add(self, questions: Iterable[Question], opinions: Iterable[Opinion | None]) -> None:
        new = {question_key(asked): opinion for asked, opinion in zip(questions, opinions, strict=True) if opinion}
        with self._lock, open(self._path, "a", encoding="ascii") as file:
            file.write("".join("\n" + json.dumps([key, *opinion]) for key, opinion in new.items()))
            self._opinions |= new
