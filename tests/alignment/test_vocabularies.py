import json

import pytest
from rdflib import RDF, SKOS, Graph

from hf_crosslingual import InputError
from hf_crosslingual.tables import TableOptions
from hf_lexrel.search.alignment import concepts
from hf_lexrel.search.alignment.concepts import Concept
from hf_lexrel.search.alignment.job import read_vocabulary

FOOD = [
    Concept("1", "food"),
    Concept("2", "dairy product", broader=("1",)),
    Concept("3", "cheese", ("curd", "quark, fresh"), "Made of milk", ("1", "2")),
]
TURTLE = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix : <https://a.example/> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Foods"@en .
:food a skos:Concept ; skos:prefLabel "food"@en-GB, "Essen"@de ; skos:narrower :milk .
:milk a :Descriptor ; xl:prefLabel [ xl:literalForm "milk"@en ], [ xl:literalForm "Milch"@de ] ;
    skos:definition [ rdf:value "A white drink"@en ] .
:curd skos:prefLabel "curd"@en ; skos:altLabel "quark"@en, "Topfen"@de ; skos:broader :milk .
:old skos:prefLabel "victuals"@en ; owl:deprecated true .
"""


@pytest.fixture
def read(tmp_path):
    def write_and_read(text, name="terms.csv", *arguments):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_vocabulary(tmp_path / name, *arguments)

    return write_and_read


@pytest.mark.parametrize(
    "text",
    [
        "id,term,alternatives,definition,broader\n1,food,,,\n2,dairy product,,,1\n"
        '3,cheese,"curd|quark, fresh",Made of milk,1 2',
        "Parent\tprefLabel\tCode\tScope note\tSynonyms\n\tfood\t1\nfood\tdairy product\t2\n"
        'food; dairy product\tcheese\t3\tMade of milk\t"curd\nquark, fresh"',
        "id;term;definition;broader\n1;food;;\n2;dairy product;;1\n3;cheese;;1\n"
        "3;curd;Made of milk;2\n3;quark, fresh;;",
        "id,term,alternatives,definition,broader\n1,food,,,\n2,dairy product,,,1.0\n"
        '3,cheese,"curd|quark, fresh",Made of milk,1.0|2.0',
    ],
)
def test_tables_as_people_make_them_give_the_same_concepts(read, text):
    assert read(text).concepts == FOOD


def test_dicts_and_json_lines_may_hold_lists(read):
    rows = [{**c._asdict(), "alternatives": list(c.alternatives), "broader": list(map(int, c.broader))} for c in FOOD]
    assert read_vocabulary(rows).concepts == read("\n".join(map(json.dumps, rows)), "terms.jsonl").concepts == FOOD


def test_a_language_chooses_the_column_and_a_heading_gives_the_language(read):
    assert read("id,en,fr\n1,dog,chien\n", "terms.csv", "fr") == ([Concept("1", "chien")], "fr")
    assert read("ID,German\n1,Hund\n2,Katze\n").language == "de"


def test_a_column_without_a_heading_is_read_only_if_it_is_chosen(read):
    text = "1,dog,checked\n2,cat,new\n"
    assert read(text).concepts == [Concept("1", "dog"), Concept("2", "cat")]
    assert read(text, "terms.csv", "", TableOptions(columns="1,2,3")).concepts[0].alternatives == ("checked",)


def test_what_is_left_out_is_named(read, caplog):
    assert read("id,term,broader\n1,dog,1|9|2\n2,,\n").concepts == [Concept("1", "dog")]
    assert "no term: 2." in caplog.text
    assert "does not hold: 9." in caplog.text


@pytest.mark.parametrize("text", ["goat cheese\ndairy product\nmilk\n", "cheese\nmilk\n"])
def test_a_list_without_ids_is_refused_and_not_split_at_its_spaces(read, text):
    with pytest.raises(InputError, match="id and term"):
        read(text, "terms.txt")


def test_too_many_concepts_are_refused(read, monkeypatch):
    monkeypatch.setattr(concepts, "MOST_CONCEPTS", 2)
    for text, name in (("id,term\n1,a\n2,b\n3,c\n", "terms.csv"), (TURTLE, "terms.ttl")):
        with pytest.raises(InputError, match="limit of 2 concepts"):
            read(text, name)


@pytest.mark.parametrize(
    ("syntax", "name"),
    [("turtle", "a.ttl"), ("xml", "a.rdf"), ("nt", "a.nt"), ("json-ld", "a.jsonld"), ("turtle", "a.txt"), ("xml", "a")],
)
def test_skos_gives_the_same_concepts_in_every_syntax(read, syntax, name):
    vocabulary = read(Graph().parse(data=TURTLE).serialize(format=syntax), name)
    assert vocabulary.language == "en"
    assert sorted(vocabulary.concepts) == [
        Concept("https://a.example/curd", "curd", ("quark",), broader=("https://a.example/milk",)),
        Concept("https://a.example/food", "food"),
        Concept("https://a.example/milk", "milk", (), "A white drink", ("https://a.example/food",)),
    ]


def test_the_language_chooses_among_the_labels_of_skos(read):
    assert [concept.term for concept in read(TURTLE, "a.ttl", "de").concepts] == ["Essen", "Milch"]
    with pytest.raises(InputError, match="no preferred labels in fr, but in en, de"):
        read(TURTLE, "a.ttl", "fr")


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (TURTLE[:-30], "a.ttl", "cannot be read as SKOS"),
        ("<a><b>", "a.xml", "cannot be read as SKOS"),
        ("<urn:a:1> <urn:a:2> <urn:a:3> .", "a.nt", "no concept with a skos:prefLabel"),
        ('{"@context": ["context.jsonld"], "@id": "urn:a:1"}', "a.jsonld", "not fetched"),
    ],
)
def test_what_is_no_skos_gets_a_message(read, text, name, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


RELATIVE = {
    "a.ttl": f"<#1> <{SKOS.prefLabel}> 'food' . <#é> <{SKOS.prefLabel}> 'milk' ; <{SKOS.broader}> <#1> .",
    "a.rdf": f"""<rdf:RDF xmlns:rdf="{RDF}" xmlns="{SKOS}"><Concept rdf:about="#1"><prefLabel>food</prefLabel></Concept>
        <Concept rdf:ID="é"><prefLabel>milk</prefLabel><broader rdf:resource="#1"/></Concept></rdf:RDF>""",
}


@pytest.mark.parametrize("name", RELATIVE)
@pytest.mark.parametrize(("namespace", "start"), [("", "#"), ("urn:a:food", "urn:a:food#"), ("urn:a#", "urn:a#")])
def test_relative_ids_get_the_users_namespace_and_no_made_up_one(read, name, namespace, start):
    found = read(RELATIVE[name], name, "", None, namespace).concepts
    assert found == [Concept(f"{start}1", "food"), Concept(f"{start}é", "milk", broader=(f"{start}1",))]
