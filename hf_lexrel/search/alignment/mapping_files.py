"""Write an alignment as SSSOM/TSV or as SKOS mapping statements.

Editors correct these files by hand. So each holds a checksum, and only an unchanged one counts as an earlier output.
"""

import logging
import re
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import yaml
from rdflib import SKOS, Graph, URIRef

from hf_crosslingual import __version__
from hf_crosslingual.atomic import atomic_text
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath, plain_suffix, read_bytes
from hf_crosslingual.options import option
from hf_crosslingual.outputs import check_output
from hf_crosslingual.tables.writing import tsv_text
from hf_lexrel.search.alignment.concepts import Vocabulary
from hf_lexrel.search.alignment.result import SKOS_NAMES, AlignmentResult

logger = logging.getLogger(__name__)

SKOS_SYNTAXES = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml"}
LEAST_IN_SKOS = 0.5  # it has no place for a probability
LEAST_IN_SSSOM = 0.25  # programs read each row as a claim, and most hints below this are wrong
PLACEHOLDER = "https://example.org/"  # what stands before an id that is no IRI, unless the user says
SSSOM_COLUMNS = "subject_id subject_label predicate_id object_id object_label mapping_justification confidence"
_BUILT_IN_PREFIXES = {"skos": str(SKOS), "semapv": "https://w3id.org/semapv/vocab/"}
_EXAMPLE_NAMESPACES = ("https://a.example/id/", "https://b.example/id/")
_IRI = re.compile(r"([a-zA-Z][\w+.-]*://|urn:)\S+")
_CURIE = re.compile(r"([A-Za-z][\w.-]*):(.+)")
_NOT_IN_AN_IRI = re.compile(r'[\0- <>"{}|\\^`]')
_BLANK_CHECKSUM = uuid.UUID(int=0).urn


class Name(NamedTuple):
    """An id as a CURIE, `prefix:local`, and as an IRI, `namespace + local`."""

    prefix: str
    namespace: str
    local: str


def namespace_pair(namespaces: str | Sequence[str] | None) -> Sequence[str]:
    given = namespaces.split(",") if isinstance(namespaces, str) else namespaces or ("", "")
    if len(given) != 2 or any(_NOT_IN_AN_IRI.search(text) or not _IRI.fullmatch(text) for text in given if text):
        example = option("namespaces", _EXAMPLE_NAMESPACES)
        raise InputError(f"Found {namespaces!r}, but expected two IRIs, as in {example}. One may be empty.")
    return given


def check_mapping_output(path: StrPath | None, inputs: Iterable[object], overwrite: bool) -> None:
    if path is not None and not Path(path).is_dir() and plain_suffix(Path(path).name) not in (".tsv", *SKOS_SYNTAXES):
        raise InputError(
            f"{path}: cannot tell the format from this name. End it with .sssom.tsv for SSSOM, or with "
            f"{', '.join(SKOS_SYNTAXES)} for SKOS."
        )
    check_output(path, _is_unchanged_output, inputs, overwrite)


def _skos_syntax(path: StrPath) -> str | None:
    return SKOS_SYNTAXES.get(plain_suffix(Path(path).name))


def check_ids(path: StrPath | None, vocabularies: Sequence[Vocabulary], namespaces: Sequence[str]) -> None:
    """SKOS states facts about IRIs, and would be about nothing with made-up ones. SSSOM keeps the ids as they are."""
    if path is None or not _skos_syntax(path):
        return
    for side, vocabulary, namespace in zip(("source", "target"), vocabularies, namespaces, strict=True):
        if not namespace and (plain := [each.id for each in vocabulary.concepts if not _IRI.fullmatch(each.id)]):
            raise InputError(
                f"{path}: SKOS names concepts by IRIs, but the {side} has the id {plain[0]!r}. Say what stands before "
                f"each side's ids, as in {option('namespaces', _EXAMPLE_NAMESPACES)}, or write SSSOM (.sssom.tsv)."
            )


def _likely_matches(result: AlignmentResult, least: float, path: StrPath) -> AlignmentResult:
    kept = [each._replace(matches=[m for m in each.matches if m.probability >= least]) for each in result.concepts]
    if left_out := sum(len(each.matches) for each in result.concepts) - sum(len(each.matches) for each in kept):
        logger.info(f"{path}: candidates left out for a probability under {least}: {left_out:,}.")
    return AlignmentResult(kept)


def write_mappings(result: AlignmentResult, path: StrPath, namespaces: Sequence[str] = ("", "")) -> None:
    syntax = _skos_syntax(path)
    result = _likely_matches(result, LEAST_IN_SKOS if syntax else LEAST_IN_SSSOM, path)
    taken = dict(_BUILT_IN_PREFIXES)
    sources = _names([concept.id for concept in result.concepts], "source", namespaces[0], taken)
    targets = _names([m.id for concept in result.concepts for m in concept.matches], "target", namespaces[1], taken)
    sides = zip((sources, targets), namespaces, strict=True)
    if any(not namespace and not all(map(_IRI.fullmatch, ids)) for ids, namespace in sides):
        logger.warning("%s: ids that are no IRIs stand under %s. See %s.", path, PLACEHOLDER, option("namespaces"))
    text = _skos(result, sources, targets, syntax) if syntax else _sssom(result, sources, targets, taken)
    with atomic_text(path) as file:
        file.write(text.replace(_BLANK_CHECKSUM, _checksum(text), 1))


def _checksum(text: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, text).urn


def _is_unchanged_output(path: Path) -> bool:
    text = read_bytes(path).decode()
    stated = re.search(r"(?:mapping_set_id:|lexrel align) (urn:uuid:[\da-f-]{36})", text)
    return stated is not None and stated[1] == _checksum(text.replace(stated[1], _BLANK_CHECKSUM, 1))


def _names(ids: Sequence[str], side: str, namespace: str, taken: dict[str, str]) -> dict[str, Name]:
    """`taken` has the namespace of each prefix in use, and gains the new ones."""
    plain = [key for key in ids if not _IRI.fullmatch(key)]
    own_prefixes = {(curie := _CURIE.fullmatch(key)) and curie[1] for key in plain}
    shared = own_prefixes.pop() if len(own_prefixes) == 1 else None  # as in GO:0005623
    prefixes: dict[str, str] = {}
    names = {}
    for key in ids:
        if _IRI.fullmatch(key):
            iri = _NOT_IN_AN_IRI.sub(lambda found: quote(found[0]), key)
            cut = max(iri[:-1].rfind(mark) for mark in "/#:") + 1
            start, local, wanted = iri[:cut], iri[cut:], side
        else:
            local = quote(key.removeprefix(f"{shared}:") if shared else key, safe="/:")
            start, wanted = namespace or f"{PLACEHOLDER}{shared or side}/", shared or side
        if start not in prefixes:
            prefixes[start] = wanted if taken.get(wanted, start) == start else f"{wanted}_{len(taken)}"
            taken[prefixes[start]] = start
        names[key] = Name(prefixes[start], start, local)
    return names


def _sssom(
    result: AlignmentResult, sources: dict[str, Name], targets: dict[str, Name], prefixes: dict[str, str]
) -> str:
    metadata = {
        "curie_map": dict(sorted(prefixes.items())),
        "mapping_set_id": _BLANK_CHECKSUM,
        "license": "https://w3id.org/sssom/license/unspecified",
        "mapping_tool": "hf-crosslingual",
        "mapping_tool_version": __version__,
    }
    rows: list[Sequence[object]] = [SSSOM_COLUMNS.split()]
    for key, term, matches in result.concepts:
        for match in matches:
            subject, other = (f"{name.prefix}:{name.local}" for name in (sources[key], targets[match.id]))
            predicate, confidence = f"skos:{SKOS_NAMES[match.relation]}", round(match.probability, 3)
            rows.append((subject, term, predicate, other, match.term, "semapv:CompositeMatching", confidence))
    return "".join(f"#{line}\n" for line in yaml.safe_dump(metadata, sort_keys=False).splitlines()) + tsv_text(rows)


def _skos(result: AlignmentResult, sources: dict[str, Name], targets: dict[str, Name], syntax: str) -> str:
    graph = Graph()
    for key, _, matches in result.concepts:
        for match in matches:
            subject, other = (URIRef(name.namespace + name.local) for name in (sources[key], targets[match.id]))
            graph.add((subject, SKOS[SKOS_NAMES[match.relation]], other))
    note = f"lexrel align {_BLANK_CHECKSUM}"
    return graph.serialize(format=syntax) + (f"<!-- {note} -->\n" if syntax == "xml" else f"# {note}\n")
