"""Generate the README.md of a model or a data set, with the metadata that the Hub reads."""

import dataclasses
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from .atomic import atomic_file
from .files import StrPath
from .outputs import contains


@dataclasses.dataclass(frozen=True)
class Source:
    """Data or a model that went into the thing described."""

    name: str
    licence: str
    url: str = ""
    credit: str = ""

    @property
    def non_commercial(self) -> bool:
        return bool(re.search(r"\bNC\b|non-?commercial|research", self.licence, re.IGNORECASE))


@dataclasses.dataclass(frozen=True)
class Result:
    """One measured score."""

    dataset: str
    metric: str
    value: float
    task: str = "text-classification"


@dataclasses.dataclass(frozen=True)
class Card:
    """A card. `licence` is a Hub identifier such as `cc-by-sa-4.0`; `metadata` adds keys to the YAML block."""

    title: str
    summary: str
    licence: str
    languages: Sequence[str]
    sources: Sequence[Source]
    intended_use: str
    limits: str
    results: Sequence[Result] = ()
    usage: str = ""
    metadata: dict[str, Any] = dataclasses.field(default_factory=dict)
    library: str = "transformers"
    notice: str = ""  # a licence text that must go with every copy
    this_copy: str = ""  # how the model is stored. Saving it in another form rewrites this section.

    def write(self, folder: StrPath) -> Path:
        path = Path(folder) / "README.md"
        with atomic_file(path) as partial:
            partial.write_text(self.render(), encoding="utf-8")
        return path

    def render(self) -> str:
        sections = {
            "This copy": self.this_copy,
            "Usage": self.usage,
            "Intended use": self.intended_use,
            "Limits": self.limits,
            "Results": self._results_table(),
            "Sources and licences": self._sources_table(),
            "Notice": self.notice,
        }
        header = yaml.safe_dump(self._header(), sort_keys=False, allow_unicode=True, default_flow_style=None)
        body = "".join(f"\n## {title}\n\n{text.strip()}\n" for title, text in sections.items() if text)
        return f"---\n{header}---\n\n# {self.title}\n\n{self.summary.strip()}\n{body}"

    def _header(self) -> dict[str, Any]:
        header: dict[str, Any] = {"license": "-".join(self.licence.lower().split())}
        if codes := list(dict.fromkeys(filter(None, map(_iso_code, self.languages)))):
            header["language"] = codes
        header |= {"tags": ["hf-crosslingual"], "library_name": self.library}
        if not self.results:
            return header | self.metadata
        results = [
            {
                "task": {"type": result.task},
                "dataset": {"type": _identifier(result.dataset), "name": result.dataset},
                "metrics": [
                    {"type": _identifier(result.metric), "name": result.metric, "value": round(float(result.value), 4)}
                ],
            }
            for result in self.results
        ]
        return header | self.metadata | {"model-index": [{"name": self.title, "results": results}]}

    def _results_table(self) -> str:
        rows = [(result.dataset, result.metric, f"{result.value:.4g}") for result in self.results]
        return markdown_table(("Data", "Metric", "Value"), rows) if rows else ""

    def _sources_table(self) -> str:
        rows = [(f"[{s.name}]({s.url})" if s.url else s.name, s.licence, s.credit) for s in self.sources]
        table = markdown_table(("Source", "Licence", "Credit"), rows) if rows else ""
        restricted = [source.name for source in self.sources if source.non_commercial]
        return f"{table}\n\n**Non-commercial sources:** {', '.join(restricted)}." if restricted else table


def holds_card(folder: Path, *marks: str) -> bool:
    """Whether the folder's README.md is a generated card, with each of the marks."""
    return contains(folder / "README.md", "license: ", "hf-crosslingual", "library_name: ", *marks)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join("| " + " | ".join(str(cell).replace("|", r"\|") for cell in line) + " |" for line in lines)


@cache
def _language_groups() -> set[str]:
    """Such as `ber`, the Berber languages."""
    from langcodes.registry_parser import parse_registry

    return {entry["Subtag"] for entry in parse_registry() if entry.get("Scope") == "collection"}


def _iso_code(language: str) -> str | None:
    """The Hub takes no region, group, Glottocode or private code, and users' vectors may be named by anything."""
    import langcodes

    code = re.fullmatch(r"(?!q[a-t][a-z])([a-z]{2,3})(?:[-_][a-z]{2}|[-_][a-z]{4})*", str(language).lower())
    if code and langcodes.tag_is_valid(code[1]) and code[1] not in _language_groups():
        return code[1]
    return language if language == "multilingual" else None


def _identifier(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")
