"""Train a UDPipe tokeniser, tagger and parser from Universal Dependencies treebanks.

Only what paths need is learnt: lemmas, universal tags and dependency labels without subtypes. Treebanks with the labels
of UD version 1 are converted to version 2, so that the two can be mixed.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.errors import InputError, require
from hf_crosslingual.text import read_lines
from hf_lexrel.paths.chinese import to_simplified
from hf_lexrel.paths.conllu import read_conllu
from hf_lexrel.paths.parsing import Parser


class Preset(NamedTuple):
    """UDPipe's option strings for its three components."""

    tokenizer: str
    tagger: str
    parser: str


_TAGS_ONLY = "use_xpostag=0;provide_xpostag=0;use_feats=0;provide_feats=0"
PRESETS = {
    "fast": Preset(
        tokenizer="epochs=2;dimension=16;learning_rate=0.01",
        tagger=f"iterations=3;guesser_suffix_rules=6;guesser_enrich_dictionary=4;{_TAGS_ONLY}",
        parser="iterations=3;hidden_layer=64;embedding_form=24;embedding_upostag=12;embedding_deprel=8;"
        "embedding_feats=0;transition_oracle=static;structured_interval=0;learning_rate_final=0.004",
    ),
    "accurate": Preset(tokenizer="", tagger=_TAGS_ONLY, parser="embedding_feats=0"),
}

_V1_LABELS = {
    "dobj": "obj",
    "nsubjpass": "nsubj",
    "csubjpass": "csubj",
    "auxpass": "aux",
    "name": "flat",
    "foreign": "flat",
    "mwe": "fixed",
    "remnant": "orphan",
}


def _words(sentence: Any) -> list[Any]:
    """Indexing gives UDPipe's own words, where iterating gives copies. Word 0 is the artificial root."""
    return [sentence.words[index] for index in range(len(sentence.words))]


def _convert_from_v1(sentence: Any) -> None:
    words = _words(sentence)
    for word in words[1:]:
        if word.upostag == "CONJ":
            word.upostag = "CCONJ"
        if word.deprel == "neg":
            word.deprel = "det" if word.upostag == "DET" else "advmod"
        elif word.deprel == "nmod" and words[word.head].upostag in ("VERB", "ADJ", "ADV"):
            word.deprel = "obl"
        elif word.deprel == "cc":
            conjuncts = (w.id for w in words[word.id :] if w.deprel == "conj" and w.head == word.head)
            sentence.setHead(word.id, next(conjuncts, word.head), word.deprel)
        word.deprel = _V1_LABELS.get(word.deprel, word.deprel)


def read_treebank(path: str | Path, simplify: bool = False) -> list[Any]:
    """Return a treebank as UDPipe sentences with version 2 labels, and a lemma for every word."""
    udpipe = require("ufal.udpipe", "paths")
    # Our reader names the line of a fault, which UDPipe's does not.
    labels = {label for sentence in read_conllu(path) for label in sentence.labels}
    is_v1 = not labels.isdisjoint(_V1_LABELS)
    text = "\n".join(read_lines(path)) + "\n\n"
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(to_simplified(text) if simplify else text)

    sentences = []
    error = udpipe.ProcessingError()
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        for word in _words(sentence)[1:]:
            word.deprel = word.deprel.partition(":")[0]
            if word.lemma in ("", "_"):
                word.lemma = word.form
        if is_v1:
            _convert_from_v1(sentence)
        sentences.append(sentence)
    if error.occurred():
        raise InputError(f"{path}: UDPipe cannot read this treebank: {error.message}")
    return sentences


def train_parser(
    treebanks: Sequence[str | Path],
    output: str | Path,
    preset: str = "fast",
    simplify: bool = False,
    rule_tokenizer: bool = False,
) -> None:
    """Train a UDPipe model and write it to `output`. UDPipe reports its progress on standard error.

    The tokeniser is learnt where every treebank records its spacing (`SpaceAfter=No`). Otherwise, and with
    `rule_tokenizer`, the model splits at spaces and punctuation, and keeps combining marks with their letters.
    """
    udpipe = require("ufal.udpipe", "paths")
    if preset not in PRESETS:
        raise InputError(f"Unknown preset {preset!r}. Choose one of: {', '.join(PRESETS)}.")
    if Path(output).is_dir():
        raise InputError(f"{output} is a folder. Name the .udpipe file to write.")
    Path(output).parent.mkdir(parents=True, exist_ok=True)  # fails now rather than after the training
    options = PRESETS[preset]
    sentences = udpipe.Sentences()
    for path in treebanks:
        treebank = read_treebank(path, simplify)
        rule_tokenizer |= all(word.getSpaceAfter() for sentence in treebank for word in sentence.words)
        for sentence in treebank:
            sentences.append(sentence)

    tokenizer = "model=generic" if rule_tokenizer else options.tokenizer
    error = udpipe.ProcessingError()
    model = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), tokenizer, options.tagger, options.parser, error
    )
    if error.occurred():
        raise InputError(f"UDPipe cannot train on {', '.join(map(str, treebanks))}: {error.message}")
    with atomic_file(output) as temporary:
        temporary.write_bytes(model)


def evaluate_parser(model: str | Path, treebank: str | Path, simplify: bool = False) -> dict[str, float]:
    """Percent accuracy of tags, lemmas, heads (UAS) and labelled heads (LAS), given the treebank's own words."""
    parser = Parser(model)
    correct = dict.fromkeys(("upos", "lemma", "uas", "las"), 0)
    total = 0
    for sentence in read_treebank(treebank, simplify):
        gold = _words(sentence)[1:]
        found = parser.parse_words([word.form for word in gold])
        total += len(gold)
        for index, word in enumerate(gold):
            same_head = found.heads[index] == word.head - 1
            correct["upos"] += found.tags[index] == word.upostag
            correct["lemma"] += found.lemmas[index] == word.lemma
            correct["uas"] += same_head
            correct["las"] += same_head and found.labels[index] == word.deprel
    return {name: round(100 * count / total, 1) for name, count in correct.items()}
