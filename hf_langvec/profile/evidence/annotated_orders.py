"""Word orders counted in a treebank's trees, or among the glossed words of a clause. Neither needs any English."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

from hf_langvec.profile.evidence.linked_orders import (
    MAX_LISTED_EXAMPLES,
    MAX_LISTED_PAIRS,
    MIN_CASES,
    MIN_RARER_SHARE,
    RELATIONS,
)
from hf_langvec.profile.evidence.named_markers import feature_labels
from hf_langvec.profile.evidence.quoting import quote_sentence
from hf_langvec.profile.evidence.records import OrderExample, OrderFinding, WordPair
from hf_langvec.profile.evidence.word_classes import is_noun
from hf_langvec.texts.annotated import AnnotatedText, Sentence, Word
from hf_langvec.texts.annotated.interlinear import bare
from hf_langvec.texts.annotated.labels import CASES, UNDERSTOOD
from hf_langvec.texts.annotated.sentences import NO_HEAD

Arc = tuple[str, int, int]  # a relation, and the positions of its dependent and its head
Case = tuple[Sentence, int, int]
_OBLIQUE_CASES = CASES - {"NOM", "ACC", "ERG", "ABS", "GEN", "OBL", "VOC"}
_PHRASE_REACH = 15  # words on either side of a noun in which its adposition is looked for
MAX_SIBLINGS = 3  # of one kind under a head; more are an error of annotation, and their pairs would grow quadratically


def _tree_relation(word: Word, head: Word) -> str | None:
    """Only nouns count as subjects and objects, as in the typological databases: pronouns often stand elsewhere."""
    relation, _, subtype = word.relation.partition(":")
    labels = feature_labels(word)
    if head.tag == "VERB":
        if is_noun(word) and subtype != "pass":
            return {"nsubj": "subject", "obj": "object", "dobj": "object", "obl": "oblique", "nmod": "oblique"}.get(
                relation
            )
        if relation == "neg" or ("NEG" in labels and relation in ("advmod", "aux")):
            return "negation"
        is_adverbial = head.relation.startswith("advcl")  # as in WALS, which leaves out "that" and relative markers
        return "subordinator" if word.relation == "mark" and word.tag == "SCONJ" and is_adverbial else None
    if head.tag == "ADJ":
        return "degree" if relation == "advmod" and word.tag == "ADV" and "NEG" not in labels else None
    if not is_noun(head):
        return None
    if relation == "det" and word.features.get("PronType") == "Dem":
        return "demonstrative"
    if relation == "det" and word.features.get("PronType") == "Art":
        return "definite" if "DEF" in labels else "indefinite" if "INDF" in labels else None
    if relation == "nmod" and subtype in ("", "poss", "gen", "att") and is_noun(word):
        return "genitive"
    if subtype == "relcl":
        return "relative_clause"
    return {("case", "ADP"): "adposition", ("amod", "ADJ"): "adjective", ("nummod", "NUM"): "numeral"}.get(
        (relation, word.tag)
    )


def _tree_arcs(sentence: Sentence) -> Iterator[Arc]:
    for position, word in enumerate(sentence.words):
        if word.head != NO_HEAD and (relation := _tree_relation(word, sentence.words[word.head])):
            yield relation, position, word.head


def _marker(sentence: Sentence, position: int) -> str:
    """A noun's adposition, or else its case."""
    nearby = sentence.words[max(position - _PHRASE_REACH, 0) : position + _PHRASE_REACH]
    adpositions = (word for word in nearby if word.head == position and word.relation.startswith("case"))
    case = sentence.words[position].features.get("Case", "")
    return next(((word.lemma or word.form).lower() for word in adpositions), case)


def _possessors(modifiers: list[Case]) -> list[Case]:
    """Of the nouns that modify a noun, those that are labelled so or have the commonest marker: "of", and not "in"."""
    markers = [_marker(sentence, dependent) for sentence, dependent, _ in modifiers]
    possessive = {"Gen", *dict(Counter(markers).most_common(1))}
    return [
        (sentence, dependent, head)
        for (sentence, dependent, head), marker in zip(modifiers, markers, strict=True)
        if marker in possessive or sentence.words[dependent].relation != "nmod"
    ]


def _clauses(sentence: Sentence) -> Iterator[range]:
    start = 0
    for stop, word in enumerate(sentence.words, start=1):
        if word.form[-1] in ".,;:!?" or stop == len(sentence.words):
            yield range(start, stop)
            start = stop


def _roles(nouns: dict[int, Word], in_clause: frozenset[str]) -> dict[int, str]:
    """From the cases of a clause's nouns. A lone unmarked noun is the other argument of a marked noun or pronoun."""
    unmarked = [at for at, noun in nouns.items() if noun.labels <= UNDERSTOOD - CASES]
    roles = {}
    for at, noun in nouns.items():
        own, is_lone = noun.labels, unmarked == [at]
        if "ACC" in own or ("ERG" in in_clause and ("ABS" in own or is_lone)):
            roles[at] = "object"
        elif own & {"NOM", "ERG", "ABS"} or ("ACC" in in_clause and is_lone):
            roles[at] = "subject"
        elif own & _OBLIQUE_CASES:
            roles[at] = "oblique"
    return roles


def _modifier(word: Word) -> str | None:
    if word.tag in ("ADJ", "NUM", "ADP"):
        return {"ADJ": "adjective", "NUM": "numeral", "ADP": "adposition"}[word.tag]
    if "DEM" in word.stem.labels or word.stem.words in (("this",), ("that",), ("these",), ("those",)):
        return "demonstrative"
    return "genitive" if "GEN" in word.labels and is_noun(word) else None


def _can_modify(relation: str, word: Word, noun: Word) -> bool:
    """A word in a case that the noun lacks is a phrase of its own, as a demonstrative often is."""
    return relation in ("genitive", "adposition") or word.labels & CASES <= noun.labels | {"OBL"}


def _gloss_arcs(sentence: Sentence) -> Iterator[Arc]:
    """Only what can be read one way: the cases around a clause's one verb, and a modifier beside one noun."""
    words = sentence.words
    modifiers = list(map(_modifier, words))
    for clause in _clauses(sentence):
        nouns = {at: words[at] for at in clause if is_noun(words[at]) and modifiers[at] in (None, "genitive")}
        verbs = [at for at in clause if words[at].tag == "VERB"]
        roles = _roles(nouns, frozenset().union(*(words[at].labels for at in clause)))
        for at in clause:
            hosts = list(nouns.keys() & {at - 1, at + 1})
            if (modifier := modifiers[at]) and len(hosts) == 1 and _can_modify(modifier, words[at], words[hosts[0]]):
                yield modifier, at, hosts[0]
            if len(verbs) == 1 and at != verbs[0]:
                if at in roles:
                    yield roles[at], at, verbs[0]
                elif words[at].labels == {"NEG"} and len(words[at].morphs) == 1 and not words[at].stem.words:
                    yield "negation", at, verbs[0]


def _with_siblings(arcs: list[Arc]) -> Iterator[Arc]:
    yield from arcs
    dependents = defaultdict(list)
    for relation, dependent, head in arcs:
        dependents[relation, head].append(dependent)
    for (relation, head), own in dependents.items():
        if relation in ("subject", "oblique"):
            pairs = product(own[:MAX_SIBLINGS], dependents.get(("object", head), [])[:MAX_SIBLINGS])
            yield from ((f"{relation}_object", first, second) for first, second in pairs)


def _example(sentence: Sentence, dependent: int, head: int) -> OrderExample:
    quotation = quote_sentence(sentence, {dependent: "dependent", head: "head"})
    return OrderExample(**vars(quotation), dependent_first=dependent < head)


def _finding(relation: str, cases: list[Case], source: str) -> OrderFinding:
    share_before = sum(dependent < head for _, dependent, head in cases) / len(cases)
    by_pair: dict[tuple[str, str], list[Case]] = defaultdict(list)
    for sentence, dependent, head in cases:
        forms = bare(sentence.words[dependent].form).lower(), bare(sentence.words[head].form).lower()
        by_pair[forms].append((sentence, dependent, head))
    pairs = []
    for forms, members in sorted(by_pair.items(), key=lambda item: -len(item[1]))[:MAX_LISTED_PAIRS]:
        sentence, dependent, head = members[0]
        sides = Counter(first < second for _, first, second in members)
        meanings = sentence.words[dependent].stem.gloss, sentence.words[head].stem.gloss
        pairs.append(WordPair(meanings, forms, sides[True], sides[False]))
    shortest = sorted((members[0] for members in by_pair.values()), key=lambda case: len(case[0].words))
    chosen = [case for case in shortest if (case[1] < case[2]) == (share_before > 0.5)][:MAX_LISTED_EXAMPLES]
    if MIN_RARER_SHARE < share_before < 1 - MIN_RARER_SHARE:
        chosen += [case for case in shortest if (case[1] < case[2]) != (share_before > 0.5)][:1]
    examples = [_example(*case) for case in chosen]
    leanings: Counter[str] = Counter()
    for (form, _), members in by_pair.items():
        leanings[form] += sum(1 if dependent > head else -1 for _, dependent, head in members)
    words = len(leanings), len(+leanings)
    return OrderFinding(relation, *RELATIONS[relation], len(cases), share_before, pairs, examples, *words, source)


def find_annotated_orders(text: AnnotatedText) -> list[OrderFinding]:
    arcs_of, source = (_tree_arcs, "trees") if text.has_trees else (_gloss_arcs, "glosses")
    cases = defaultdict(list)
    for sentence in text.sentences:
        for relation, dependent, head in _with_siblings(list(arcs_of(sentence))):
            cases[relation].append((sentence, dependent, head))
    if text.has_trees:
        cases["genitive"] = _possessors(cases["genitive"])
    return [_finding(relation, cases[relation], source) for relation in RELATIONS if len(cases[relation]) >= MIN_CASES]
