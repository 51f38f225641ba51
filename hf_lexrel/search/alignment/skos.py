"""Read a vocabulary from SKOS or SKOS-XL, in Turtle, RDF/XML, N-Triples or JSON-LD."""

import json
import logging
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from rdflib import OWL, RDF, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.plugins.stores.memory import Memory

from hf_crosslingual.errors import InputError, first_few
from hf_crosslingual.files import StrPath, open_binary, plain_suffix, read_bytes
from hf_crosslingual.languages import base_language, standard_tag
from hf_crosslingual.options import option
from hf_crosslingual.text import clean_term, read_text, tidy
from hf_lexrel.search.alignment.concepts import Concept, Vocabulary, checked

logger = logging.getLogger(__name__)

XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
SYNTAXES = {".ttl": "turtle", ".nt": "nt", ".jsonld": "json-ld", ".rdf": "xml", ".xml": "xml", ".owl": "xml"}
_BEGINNINGS = {"turtle": rb"(@prefix|@base|PREFIX|BASE) |<\w+:[^\s>]*> +<\w+:", "xml": rb"<(\?xml|rdf:RDF)"}
_PREFERRED, _ALTERNATIVE = (SKOS.prefLabel, XL.prefLabel), (SKOS.altLabel, XL.altLabel, SKOS.hiddenLabel)
_DEFINITION, _TEXT_OF_A_NODE = (SKOS.definition, SKOS.scopeNote), (XL.literalForm, RDF.value)
_READ = {*_PREFERRED, *_ALTERNATIVE, *_DEFINITION, *_TEXT_OF_A_NODE, SKOS.broader, SKOS.narrower, OWL.deprecated}
_UNKNOWN_BASE = "https://base.invalid/"  # without one, relative ids would hold the name of the user's folder
_NO_CONCEPTS = {SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection, OWL.Ontology}


class _Statements(Memory):
    """Keeps only what an alignment reads, in the file's order. A whole graph takes many times the memory."""

    def __init__(self) -> None:
        super().__init__()
        self.of: dict[Any, list[tuple[Any, Any]]] = defaultdict(list)

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        subject, predicate, value = triple
        if predicate in _READ or (predicate == RDF.type and value in _NO_CONCEPTS):
            self.of[subject].append((predicate, value))

    def values(self, subject: Any, *predicates: URIRef) -> list[Any]:
        return [value for wanted in predicates for predicate, value in self.of.get(subject, ()) if predicate == wanted]

    def texts(self, subject: Any, predicates: tuple[URIRef, ...]) -> Iterator[tuple[str, str]]:
        """Each text with its language, whether it is stated directly or through a node."""
        for value in self.values(subject, *predicates):
            for text in [value] if isinstance(value, Literal) else self.values(value, *_TEXT_OF_A_NODE):
                if isinstance(text, Literal) and tidy(text):
                    yield base_language(standard_tag(text.language or "")), tidy(text)

    def is_concept(self, subject: Any) -> bool:
        """Many thesauri give their concepts a class of their own, so `skos:Concept` is not asked for."""
        is_deprecated = any(str(value) in ("true", "1") for value in self.values(subject, OWL.deprecated))
        is_named = isinstance(subject, URIRef) and bool(self.values(subject, *_PREFERRED))
        return is_named and not is_deprecated and not self.values(subject, RDF.type)


def rdf_syntax(source: object) -> str | None:
    """By the file's name or else by its beginning. None for a table."""
    if not isinstance(source, str | os.PathLike):
        return None
    with open_binary(source) as stream:
        head = re.sub(rb"\A\xef\xbb\xbf|(?m:^#.*)", b"", stream.read(20_000)).lstrip()
    by_content = (syntax for syntax, pattern in _BEGINNINGS.items() if re.match(pattern, head))
    return SYNTAXES.get(plain_suffix(source)) or next(by_content, None)


def _without_remote_context(node: dict[str, Any]) -> dict[str, Any]:
    """rdflib would fetch it, from whatever address or file the vocabulary names."""

    def is_an_address(context: Any) -> bool:
        return any(map(is_an_address, context)) if isinstance(context, list) else isinstance(context, str)

    if "@import" in node or is_an_address(node.get("@context")):
        raise ValueError("Its @context is in another file, which is not fetched. Save the vocabulary as Turtle")
    return node


def _parse(path: StrPath, syntax: str, encoding: str | None) -> _Statements:
    content = read_bytes(path) if syntax == "xml" else read_text(path, encoding)
    statements = _Statements()
    try:
        if syntax == "json-ld":
            json.loads(content, object_hook=_without_remote_context)
        Graph(statements).parse(data=content, format=syntax, publicID=_UNKNOWN_BASE)
    except Exception as error:  # each of rdflib's parsers has errors of its own
        raise InputError(f"{path} cannot be read as SKOS. {' '.join(str(error).split()):.300}") from error
    return statements


def _choose_language(found: Counter[str], wanted: str, path: StrPath) -> str:
    named = sorted(filter(None, found), key=lambda code: (-found[code], code != "en", code))
    if wanted and wanted not in found and "" not in found:
        raise InputError(
            f"{path} has no preferred labels in {wanted}, but in {first_few(named, 30)}. "
            f"Name one of these with {option('languages')}."
        )
    if not wanted and len(named) > 1:
        logger.warning(
            "%s has labels in %s. Reading those in %s. See %s.", path, first_few(named), named[0], option("languages")
        )
    return wanted or next(iter(named), "")


def _id(node: URIRef, namespace: str) -> str:
    """A relative id, such as `<#7>`, goes behind `namespace`. With none it is a plain id, as in a table."""
    if not node.startswith(_UNKNOWN_BASE):
        return str(node)
    relative = node.removeprefix(_UNKNOWN_BASE)
    return namespace + (relative.removeprefix("#") if namespace.endswith("#") else relative)


def read_skos(
    path: StrPath, syntax: str, language: str = "", encoding: str | None = None, namespace: str = ""
) -> Vocabulary:
    """Without a language, the one with the most preferred labels is read. Untagged text is in any language."""
    statements = _parse(path, syntax, encoding)
    subjects = list(filter(statements.is_concept, statements.of))
    if not subjects:
        raise InputError(f"{path}: found no concept with a skos:prefLabel. Give a SKOS file, or a table.")
    found = Counter(code for subject in subjects for code in dict(statements.texts(subject, _PREFERRED)))
    language = _choose_language(found, language, path)
    parents = {subject: statements.values(subject, SKOS.broader) for subject in subjects}
    for subject in subjects:
        for child in statements.values(subject, SKOS.narrower):
            parents.get(child, []).append(subject)

    def texts(subject: URIRef, predicates: tuple[URIRef, ...]) -> list[str]:
        tagged = list(statements.texts(subject, predicates))
        return [text for wanted in dict.fromkeys((language, "")) for code, text in tagged if code == wanted]

    def concept(subject: URIRef) -> Concept:
        key, broader = _id(subject, namespace), tuple(_id(parent, namespace) for parent in parents[subject])
        labels = [*(texts(subject, _PREFERRED) or [""]), *texts(subject, _ALTERNATIVE)]
        term, *alternatives = (clean_term(label, f"{path}, {key}") for label in labels)
        # The encoder reads a definition in any language.
        definitions = texts(subject, _DEFINITION) or [text for _, text in statements.texts(subject, _DEFINITION)]
        definition = next(iter(definitions), "")
        return Concept(key, term, tuple(alternatives), definition, broader)

    return Vocabulary(checked(map(concept, subjects), path), language)
