"""Keep a long run's examples under `HF_HOME`, so that resuming it, or training a second model, does not draw again."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hf_crosslingual.atomic import atomic_text
from hf_crosslingual.caches import cache_folder
from hf_crosslingual.training.fingerprint import digest
from hf_lexrel.supervision.examples import Example

FEWEST_EXAMPLES_KEPT = 100_000  # fewer are drawn in a minute or two


def files_under(*paths: str | Path) -> list[tuple[str, int, int]]:
    """The name, size and date of each file, which stand in for its content."""
    files = (file for path in map(Path, paths) for file in (path, *sorted(path.rglob("*"))) if file.is_file())
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.suffix != ".pyc"]


def cached_examples(identity: Any, draw: Callable[[], list[Example]]) -> list[Example]:
    """`identity` holds everything that the draw depends on, in a form that JSON can hold."""
    file = cache_folder("examples") / f"{digest([identity])}.jsonl"
    if file.is_file():
        with file.open(encoding="utf-8") as lines:
            return [Example._make(tuple(v) if isinstance(v, list) else v for v in json.loads(line)) for line in lines]
    examples = draw()
    if len(examples) >= FEWEST_EXAMPLES_KEPT:
        with atomic_text(file) as stream:
            stream.writelines(f"{json.dumps(example, ensure_ascii=False)}\n" for example in examples)
    return examples
