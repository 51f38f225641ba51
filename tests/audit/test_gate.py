"""`--fail-on-flags` passes only what it has judged, and no output of an audit destroys a file."""

from types import SimpleNamespace

import openpyxl
import pytest
import torch

from hf_lexrel import StmConfig, StmForRelationClassification, load_pipeline
from hf_lexrel.audit.checks.problems import TermPair
from hf_lexrel.audit.findings import PLAIN_WORDS
from hf_lexrel.audit.keys import find_keys
from hf_lexrel.audit.scoring.language_check import check_language
from hf_lexrel.audit.scoring.model_limits import MAX_PIECE_CHARS, can_read, pieces
from hf_lexrel.cli import main

GATE = "--fail-on-flags"


def rows(count, translation, header="en\tes"):
    return header + "\n" + "".join(f"word{n}\t{translation.format(n)}\n" for n in range(count))


def po(*messages):
    return 'msgid ""\nmsgstr "Language: es\\n"\n\n' + "".join(f'msgid "{x}"\nmsgstr "{y}"\n\n' for x, y in messages)


def answer(is_right):
    relation = "equivalence" if is_right else "other"
    return {"relation": relation, "probabilities": {name: 0.96 if name == relation else 0.01 for name in PLAIN_WORDS}}


def toy_pipeline(pairs):
    return [answer(y in (x.replace("word", "palabra"), x.replace("dog", "perro"))) for x, y in pairs]


@pytest.fixture
def gate(tmp_path, capsys, monkeypatch):
    """The exit status, standard output and standard error of a gated audit."""

    def run(text, *options, name="list.tsv", pipeline=toy_pipeline):
        monkeypatch.setattr("hf_lexrel.loading.load_pipeline", lambda *_, **__: pipeline)
        if text is not None:
            (tmp_path / name).write_text(text, "utf-8")
        try:
            status = main(["audit", str(tmp_path / name), GATE, *map(str, options)])
        except SystemExit as ending:
            status = ending.code
        return status, *capsys.readouterr()

    return run


def listing(*languages):
    def pipeline(pairs):
        return toy_pipeline(pairs)

    pipeline.model = SimpleNamespace(config=SimpleNamespace(encoder_languages=list(languages)))
    return pipeline


@pytest.mark.parametrize(("translation", "status"), [("palabra{}", 0), ("mesa{}", 2)])
def test_a_few_entries_in_an_unlisted_language_are_judged_only_if_the_model_reads_most(gate, translation, status):
    assert gate(rows(8, translation, "en\tlg"), pipeline=listing("en", "es"))[0] == status


def test_a_right_list_passes(gate):
    assert gate(rows(40, "palabra{}"))[0] == 0


@pytest.mark.parametrize("tag", ["es", "es-MX", "Spanish"])
def test_a_wrong_list_in_a_listed_language_is_flagged_and_never_unknown(gate, tag):
    status, output, errors = gate(rows(40, "mesa{}", f"en\t{tag}"), pipeline=listing("en", "es"))
    assert (status, output.count("flagged")) == (1, 40)
    assert "unknown" not in output + errors
    assert "rows line up" in errors


def test_plural_forms_do_not_turn_random_pairs_into_right_ones():
    def ask(pairs):  # like the audit, it takes the better of a message's two sources
        return [SimpleNamespace(rank=pair.y.upper() not in (pair.x, pair.other_form)) for pair in pairs]

    sample = [TermPair(f"WORD{n}", f"word{n}") for n in range(16)]
    for one, many in ((f"DAY{n}", f"DAYS{n}") for n in range(3)):
        sample += [TermPair(one, one.lower(), other_form=many), TermPair(many, many.lower(), other_form=one)]
    assert check_language(ask, sample) == ("known", 1.0)


def test_a_small_listed_language_is_not_judged_by_its_unknown_neighbour(gate):
    text = "en\tlanguage\ttranslation\n" + "".join(f"word{n}\tlg\tkigambo{n}\n" for n in range(19))
    text += "".join(f"word{n}\tqu\tsimi{n}\n" for n in range(19)) + "dog\tes\tmesa\n"
    status, output, errors = gate(text, "--columns", "1,3", pipeline=listing("en", "es"))
    assert (status, output.splitlines()[-1].split("\t")[2:]) == (1, ["unrelated", "0.99", "flagged"])
    assert "19 entries in Ganda (lg)" in errors


def test_an_unknown_language_fails_the_gate_until_it_is_left_out(gate):
    text = rows(40, "palabra{0}\tkigambo{0}", "en\tes\tlg")
    status, _, errors = gate(text, pipeline=listing("en", "es"))
    assert status == 2
    assert "40 entries in Ganda (lg), at line 2, 3, 4, 5, 6 and more" in errors
    assert gate(text, "--languages", "en,es")[0] == 0


def test_a_reviewer_can_judge_what_the_model_cannot(gate, tmp_path):
    decisions = tmp_path / "decisions.csv"
    lines = [f"word{n},kigambo{n},accepted\n" for n in range(40)]
    decisions.write_text("x,y,decision\n" + "".join(lines[1:]))
    status, _, errors = gate(rows(40, "kigambo{}", "en\tlg"), "--decisions", decisions)
    assert (status, "1 entry in Ganda (lg), at line 2." in errors) == (2, True)
    decisions.write_text("x,y,decision\n" + "".join(lines))
    assert gate(None, "--decisions", decisions)[0] == 0


def test_keys_are_named_and_not_judged(gate, case):
    status, output, errors = gate(case("keys.xlf"), name="keys.xlf")
    assert status == 2
    assert {tuple(line.split("\t")[2:]) for line in output.splitlines()} == {("source is a key", "0.00", "")}
    assert "6 of the sources are keys" in errors


def test_text_among_keys_is_still_judged(gate, tmp_path):
    messages = [("cart.empty", "Nada"), ("dog", "mesa"), ("cart.full", "Todo"), ("cart.title", "Carro")]
    messages += [(f"word{n}", f"palabra{n}") for n in range(6)]
    status, output, _ = gate(po(*messages), name="es.po")
    assert status == 1
    assert [line.split("\t")[2] for line in output.splitlines()[:3]] == [
        "source is a key",
        "unrelated",
        "source is a key",
    ]
    assert gate(None, "--report", tmp_path / "page.html", "--output", tmp_path / "out.csv", name="es.po")[0] == 1


@pytest.mark.parametrize("key", ["cart.empty", "cart_empty", "CART_EMPTY", "cartEmpty", "CartEmpty", "shop::cart"])
def test_keys_of_each_style_are_found_with_their_plain_siblings(key):
    sources = {key, f"{key}2", "title"}
    assert find_keys([TermPair(x, "Der Korb ist leer") for x in sources]) == sources


@pytest.mark.parametrize(
    "pairs",
    [
        [("Cu_t", "Ausschneiden"), ("E_xit", "Beenden"), ("Pre_view", "Vorschau")],
        [("a.m.", "vormittags"), ("e.g.", "zum Beispiel"), ("Done.", "Fertig")],
        [("ice_cream", "crème_glacée"), ("hot_dog", "chien_chaud"), ("file.txt", "fichier.txt")],
        [
            ("and/or", "oder"),
            ("config.yaml", "Einstellungen"),
            ("dog", "Hund"),
            ("cat", "Katze"),
            ("well-being", "Wohl"),
        ],
    ],
)
def test_text_that_only_looks_like_keys_is_text(pairs):
    assert not find_keys([TermPair(*pair) for pair in pairs])


@pytest.mark.parametrize(("header", "status"), [("en\tsw", 2), ("x\ty", 2), ("en-US\ten-GB", 0)])
def test_a_list_that_was_only_copied_does_not_pass(gate, header, status):
    assert gate(rows(8, "word{}", header))[0] == status


def test_a_sheet_that_was_not_read_fails_the_gate_until_one_is_chosen(gate, tmp_path):
    book = openpyxl.Workbook()
    for sheet, translation in ((book.active, "perro"), (book.create_sheet("Animals"), "mesa")):
        sheet.append(["English", "Spanish"])
        sheet.append(["dog", translation])
    book.save(tmp_path / "list.xlsx")
    status, _, errors = gate(None, name="list.xlsx")
    assert (status, "Animals" in errors.partition("Not everything was judged")[2]) == (2, True)
    assert [gate(None, "--sheet", name, name="list.xlsx")[0] for name in ("Sheet", "Animals")] == [0, 1]


@pytest.mark.parametrize(
    ("top", "status"),
    [
        ("cat,\n", 2),
        ("cat,mesa\ncow,silla\n\nEnglish,Spanish\n", 2),
        ("# Animals,\n", 0),
        ("# Project,Zoo\n\nEnglish,Spanish\n", 0),
        ("Animals,\nEnglish,Spanish\n", 0),
    ],
)
def test_entries_that_were_skipped_as_a_title_fail_the_gate(gate, top, status):
    found, _, errors = gate(top + "dog,perro\nword1,palabra1\n", name="list.csv")
    assert (found, "may be entries" in errors) == (status, bool(status))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("empty.po", po()),
        ("template.po", po(("dog", ""))),
        ("header.csv", "English,Spanish\n"),
        ("de.yml", "de:\n  open: Öffnen\n  close: Schließen\n"),
        ("Localizable.xcstrings", '{"sourceLanguage":"en","strings":{"Open":{}},"version":"1.0"}'),
    ],
)
def test_a_file_with_nothing_to_judge_is_refused(gate, name, text):
    assert gate(text, name=name)[:2] == (2, "")


def test_a_model_that_gives_no_numbers_is_refused(gate):
    def diverged(pairs):
        return ({"relation": "equivalence", "probabilities": dict.fromkeys(PLAIN_WORDS, float("nan"))} for _ in pairs)

    assert gate("dog\tmesa\n", pipeline=diverged)[0] == 2


@pytest.mark.parametrize(("ending", "status"), [("perro", 0), ("mesa", 1)])
def test_the_end_of_a_long_string_is_judged(gate, ending, status):
    def pipeline(pairs):
        return [answer("mesa" not in y) for _, y in pairs]

    text = po(("the dog barks " * 200 + "dog", "el perro ladra " * 200 + ending))
    assert gate(text, name="es.po", pipeline=pipeline)[0] == status


@pytest.mark.parametrize("y", ["eine lange Zeile " * 300, "长" * 1201, "ja"])
def test_pieces_are_short_and_leave_nothing_out(y):
    pair = TermPair("a long line " * 290, y)
    found = pieces(pair)
    assert all(0 < len(side) <= MAX_PIECE_CHARS for piece in found for side in piece[:2])
    assert " ".join(piece.x for piece in found) == pair.x.strip()
    assert y == "ja" or "".join(piece.y for piece in found).replace(" ", "") == y.replace(" ", "")


OUTPUTS = [("--report", "page.html"), ("--output", "out.csv"), ("--output", "out.jsonl"), ("--output", "out.po")]


@pytest.mark.parametrize(("option", "name"), [*OUTPUTS, ("--labelled-pairs", "pairs.tsv"), ("--report", "fr.po")])
def test_an_output_replaces_only_an_earlier_one(gate, tmp_path, option, name):
    decisions, output = tmp_path / "decisions.csv", tmp_path / name
    decisions.write_text("x,y,decision\ndog,perro,accepted\n")
    options = ("--decisions", decisions, option, output)
    output.write_text(own := po(("cat", "chat")).replace(": es", ": fr"))
    status, _, errors = gate(po(("dog", "perro")), *options, name="es.po")
    assert (status, "--overwrite" in errors, output.read_text()) == (2, True, own)
    assert gate(None, *options, "--overwrite", name="es.po")[0] == 0
    assert output.read_text("utf-8") != own
    assert gate(None, *options, name="es.po")[0] == 0


@pytest.mark.parametrize("option", ["--report", "--output", "--labelled-pairs"])
@pytest.mark.parametrize("name", ["list.csv", "decisions.csv", "link.csv"])
def test_no_output_replaces_an_input(gate, tmp_path, option, name):
    texts = {"list.csv": "dog,perro\n", "decisions.csv": "x,y,decision\ndog,perro,accepted\n"}
    for file, text in texts.items():
        (tmp_path / file).write_text(text)
    (tmp_path / "link.csv").hardlink_to(tmp_path / "list.csv")
    options = ("--decisions", tmp_path / "decisions.csv", option, tmp_path / name, "--overwrite")
    assert gate(None, *options, name="list.csv")[0] == 2
    assert {file: (tmp_path / file).read_text() for file in texts} == texts


def test_two_outputs_cannot_share_a_file(gate, tmp_path):
    assert gate("dog\tperro\n", "--output", tmp_path / "a.csv", "--report", tmp_path / "a.csv")[0] == 2


@pytest.fixture(scope="module")
def encoder(need_encoder):
    need_encoder("default")
    return load_pipeline()


def test_plural_messages_leave_german_known_and_its_error_flagged(gate, case, encoder):
    status, output, errors = gate(case("plurals.po"), name="de.po", pipeline=encoder)
    assert (status, "encoder" in errors) == (1, False)
    assert [line.split("\t")[1] for line in output.splitlines() if line.endswith("flagged")] == ["Kartoffel"]


@pytest.mark.parametrize("first_row", [0, 1], ids=["named", "told from the terms"])
def test_a_spanish_list_in_which_every_row_is_wrong_is_flagged(gate, case, encoder, first_row):
    text = "".join(case("all-wrong.csv").splitlines(keepends=True)[first_row:])
    status, output, _ = gate(text, name="list.csv", pipeline=encoder)
    assert (status, output.count("flagged")) == (1, 30)


@pytest.mark.parametrize("row", ["𓀀𓀁\t𓃒𓃓", "ᎠᏂ\tᏣᎳᎩ"])
def test_terms_that_the_tokenizer_cannot_spell_are_not_taken_for_equal(gate, encoder, row):
    status, output, _ = gate(row, pipeline=encoder)
    assert (status, output.split("\t")[2]) == (2, "unknown language")


def test_a_table_of_vectors_reads_only_its_own_words():
    model = StmForRelationClassification(StmConfig(word_dim=4))
    model.word_vectors.set_table(["dog"], ["perro"], torch.eye(2, 4))
    pipeline = SimpleNamespace(model=model)
    assert [can_read(pipeline, TermPair("dog", y)) for y in ("Perro", "Hund")] == [True, False]


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("English,Spanish,Target 2", 2),
        ("Source,Target,Alternative translation", 2),
        ("en,es,lug", 2),
        ("en,es,url", 0),
        ("en,es,Translation notes", 0),
    ],
)
def test_a_further_column_of_translations_is_not_passed_over(gate, header, status):
    ended, _, error = gate(f"{header}\ndog,perro,embwa\nword1,palabra1,kkapa\n", name="list.csv")
    assert (ended, "were not read: 3." in error) == (status, bool(status))
