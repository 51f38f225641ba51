import pytest

# form/lemma/tag/head/label, with heads from 1 as in CoNLL-U.
SENTENCES = {
    "en": [
        "Animals/animal/NOUN/2/nsubj:pass like/like/VERB/0/root "
        "wild/wild/ADJ/4/amod pigs/pig/NOUN/2/obj ././PUNCT/2/punct",
        "ice/ice/NOUN/2/compound creams/cream/NOUN/0/root for/for/ADP/4/case pigs/pig/NOUN/2/nmod",
    ],
    "hi": [
        "जानवरों/जानवर/NOUN/4/obl को/को/ADP/1/case सुअर/सुअर/NOUN/4/nsubj भाते/भाना/VERB/0/root",
        "सुअर/_/NOUN/3/nmod की/का/ADP/1/case कुल्फी/कुल्फी/NOUN/0/root",
    ],
}


def to_conllu(*sentences):
    lines = []
    for sentence in sentences:
        lines.append("# text = a comment")
        for number, word in enumerate(sentence.split(), start=1):
            form, lemma, tag, head, label = word.split("/")
            lines.append(f"{number}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{label}\t_\t_")
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="session")
def conllu():
    return to_conllu


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return write_file


@pytest.fixture
def corpus(write):
    """Two English and Hindi sentence pairs. `wild` is unaligned, and `Animals` has two links."""
    files = {language: write(f"{language}.conllu", to_conllu(*sentences)) for language, sentences in SENTENCES.items()}
    return {**files, "links": write("links", "0-0 0-1 1-3 3-2\n0-2 1-2 3-0\n")}
