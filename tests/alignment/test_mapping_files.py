import csv

import pytest
import yaml
from rdflib import SKOS, Graph, URIRef

from hf_crosslingual import InputError
from hf_lexrel import align_terms
from hf_lexrel.search.alignment.mapping_files import check_mapping_output, write_mappings
from hf_lexrel.search.alignment.result import AlignedConcept, AlignmentResult, Match

B = "https://b.example/id#"
RESULT = AlignmentResult(
    [
        AlignedConcept("a 1", "=dog", [Match(f"{B}1", 'Hund "Bello"', "equivalence", 0.99)]),
        AlignedConcept("2", "poodle", [Match(f"{B}1", "Hund", "forward_entailment", 0.7)]),
        AlignedConcept("3", "animal", [Match(f"{B}1", "Hund", "backward_entailment", 0.6)]),
        AlignedConcept("4", "cat", [Match("urn:b:2", "Möbel", "forward_entailment", 0.3)]),
        AlignedConcept("5", "tax", []),
        AlignedConcept("6", "comet", [Match("urn:b:2", "Möbel", "forward_entailment", 0.05)]),
    ]
)
STATEMENTS = [
    ("https://a.example/a%201", SKOS.exactMatch, f"{B}1"),
    ("https://a.example/2", SKOS.broadMatch, f"{B}1"),  # the object is the broader one
    ("https://a.example/3", SKOS.narrowMatch, f"{B}1"),
    ("https://a.example/4", SKOS.broadMatch, "urn:b:2"),
]


def read_sssom(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    metadata = yaml.safe_load("\n".join(line[1:] for line in lines if line.startswith("#")))
    return metadata, list(csv.DictReader([line for line in lines if not line.startswith("#")], delimiter="\t"))


def test_sssom_has_every_match_but_mere_hints_with_declared_prefixes(tmp_path):
    write_mappings(RESULT, tmp_path / "out.sssom.tsv", ("https://a.example/", ""))
    metadata, rows = read_sssom(tmp_path / "out.sssom.tsv")

    def iri(curie):
        prefix, local = curie.split(":", 1)
        return metadata["curie_map"][prefix] + local

    assert {"mapping_set_id", "license"} <= metadata.keys()
    found = [tuple(iri(row[f"{part}_id"]) for part in ("subject", "predicate", "object")) for row in rows]
    assert found == [tuple(map(str, statement)) for statement in STATEMENTS]
    assert [row["confidence"] for row in rows] == ["0.99", "0.7", "0.6", "0.3"]
    assert (rows[0]["subject_label"], rows[0]["object_label"]) == ("'=dog", 'Hund "Bello"')


def test_ids_that_are_curies_stay_as_they_are(tmp_path):
    result = AlignmentResult([AlignedConcept("GO:7", "cell", [Match("7", "Zelle", "equivalence", 1.0)])])
    write_mappings(result, tmp_path / "out.tsv", ("https://a.example/GO_", ""))
    metadata, (row,) = read_sssom(tmp_path / "out.tsv")
    assert (row["subject_id"], row["object_id"]) == ("GO:7", "target:7")
    assert metadata["curie_map"]["GO"] == "https://a.example/GO_"


@pytest.mark.parametrize("name", ["out.ttl", "out.rdf", "out.nt"])
def test_skos_states_only_the_likely_matches(tmp_path, name):
    write_mappings(RESULT, tmp_path / name, ("https://a.example/", ""))
    assert set(Graph().parse(tmp_path / name)) == {tuple(map(URIRef, statement)) for statement in STATEMENTS[:3]}


@pytest.mark.parametrize("name", ["out.tsv", "out.ttl", "out.rdf", "out.nt.gz"])
def test_an_output_is_replaced_until_it_is_edited(tmp_path, name):
    write_mappings(RESULT, path := tmp_path / name)
    check_mapping_output(path, [], overwrite=False)
    path.write_bytes(path.read_bytes().replace(b"broadMatch", b"closeMatch") + b"x")
    with pytest.raises(InputError, match="no earlier output"):
        check_mapping_output(path, [], overwrite=False)
    check_mapping_output(path, [], overwrite=True)


def test_a_wrong_output_is_refused_before_the_model_is_opened(tmp_path):
    (terms := tmp_path / "terms.tsv").write_text("id\tterm\n1\tdog\n")
    for message, keywords in {
        "also an input": {"output": terms, "overwrite": True},
        "cannot tell the format": {"output": tmp_path / "out.docx"},
        "two IRIs": {"namespaces": "a,b"},
        "the source has the id '1'": {"output": tmp_path / "out.ttl"},
        "the target has the id '1'": {"output": tmp_path / "out.nt", "namespaces": "https://a.example/,"},
    }.items():
        with pytest.raises(InputError, match=message):
            align_terms(terms, terms, model=tmp_path / "no-model", **keywords)


def test_skos_with_relative_ids_needs_a_namespace_too(tmp_path):
    (terms := tmp_path / "terms.ttl").write_text(f"<dog> <{SKOS.prefLabel}> 'dog' .")
    with pytest.raises(InputError, match="the source has the id 'dog'"):
        align_terms(terms, terms, model=tmp_path / "no-model", output=tmp_path / "out.ttl")


@pytest.mark.parametrize(("key", "is_made_up"), [("7", True), ("https://example.org/7", False)])
def test_only_a_made_up_namespace_gets_a_warning(tmp_path, caplog, key, is_made_up):
    write_mappings(AlignmentResult([AlignedConcept(key, "dog", [])]), tmp_path / "out.tsv")
    assert ("no IRIs" in caplog.text) == is_made_up
