"""Offer the likely right term: what the rules would mend, CLDR's name, and the list's and the lexicon's that pass."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import langcodes

from hf_lexrel.audit.checks.formats import FORMAT_KINDS, faults_of_correction
from hf_lexrel.audit.checks.names import standard_names
from hf_lexrel.audit.checks.problems import Problem, TermPair
from hf_lexrel.audit.checks.rules import Rules
from hf_lexrel.audit.checks.term_pairs import term_pairs
from hf_lexrel.audit.checks.word_lists import scripts_of
from hf_lexrel.audit.checks.wording import bare, scripts
from hf_lexrel.audit.findings import INCOMPLETE, Finding
from hf_lexrel.audit.scoring.relations import readable_language
from hf_lexrel.audit.scoring.scorer import CONFIRMED, Score, Scorer
from hf_lexrel.audit.scoring.synonyms import score_of_cells
from hf_lexrel.lexicon.readings import Term
from hf_lexrel.termbases.entries import GlossaryEntry
from hf_lexrel.termbases.spacing import spaced_like
from hf_lexrel.termbases.synonyms import split_synonyms

MOST_SUGGESTIONS, MOST_SENSES = 3, 4
MOST_MENDS = 6
LEAST_SHARE_OF_THE_BEST = 0.35
RARE_SENSE = 0.15  # of the likeliest sense's probability
PASSES_UNDER = 0.3  # a suspicion
LEAST_EQUIVALENCE, MOST_EXCLUSION = 0.5, 0.15
MOST_LOST = 0.2  # of the probability of equivalence, by a mend
# Remarks that say nothing against a suggestion. The last is often made of a word that is new to the list.
_HARMLESS = ("several translations", "several sources", "wrong language")


def _whole(entry: GlossaryEntry) -> TermPair:
    return TermPair(entry.x, entry.y, *entry.languages, entry.x_context, entry.y_context)


def _is_traditional(tag: str) -> bool:
    return langcodes.Language.get(tag).maximize().script == "Hant"


def _from_lexicon(pair: TermPair, tag: str, judge: Any) -> list[str]:
    """`tag` is the translation's whole tag, which tells its script."""
    source, target = map(readable_language, pair.languages)
    if not (judge and target):
        return []
    ((reading,),) = judge.reader.read([[Term(pair.x, source, pair.x_context)]])
    words: Counter[str] = Counter()
    senses = reading.senses[:MOST_SENSES]
    senses = [sense for sense in senses if sense.probability >= RARE_SENSE * senses[0].probability]
    if pair.x.istitle() and not pair.x_context and len({sense.synset.endswith("v") for sense in senses}) > 1:
        return []  # a label such as `Paste` may be a command or a thing, and the model passes either
    # `mushroom` is a verb too, but only the likeliest part of speech is meant.
    for sense in (sense for sense in senses if sense.synset.endswith("v") == senses[0].synset.endswith("v")):
        for word, share in judge.lexicon.as_spelt.words(sense.synset, target):
            words[word] += sense.probability * share * (word == word.strip("-"))  # `Berg-` is half a compound
    simplified = set(judge.lexicon.table.simplified.values()) if _is_traditional(tag) else set()
    words = Counter(
        {w: share for w, share in (+words).items() if scripts_of(tag) >= {*scripts(w)} and simplified.isdisjoint(w)}
    )
    best = words.most_common(MOST_SUGGESTIONS)
    found = [word for word, share in best if share >= LEAST_SHARE_OF_THE_BEST * best[0][1]]
    return [word[0].upper() + word[1:] for word in found] if pair.x.istitle() and pair.y[:1].isupper() else found


def _alternatives(finding: Finding, scorer: Scorer, wishes: set[tuple[str, str]]) -> list[TermPair]:
    """`wishes` has the translation of each flagged entry, with another entry's that fits it better."""
    if not ((finding.flagged or finding.is_untranslated) and finding.entry.x):
        return []
    pair, is_a_gap = _whole(finding.entry), finding.verdict == INCOMPLETE
    terms = scorer.rules.consistency.other_translations(pair)
    if finding.flagged and (is_a_gap or not any(problem.suggestion for problem in finding.problems)):
        judge = getattr(scorer.predictor.pipeline, "judge", None)
        found = _from_lexicon(scorer.predictor.for_the_model(pair), pair.y_language, judge)
        # A program has senses that no dictionary puts first, so there the project must vouch for the word.
        terms += filter(scorer.rules.uses, found) if scorer.predictor.holds_messages else found
    # Unless the two were swapped, the nearest other entry is often the opposite: `Unfollow` for `Follow back`.
    if scripts(finding.better_translation) and (finding.better_translation, pair.y) in wishes:
        terms.append(finding.better_translation)
    present = {"", *map(bare, finding.entry.y_synonyms or [pair.y])}
    return [pair._replace(y=term) for term in terms if bare(term) not in present]


def _passes(score: Score) -> bool:
    """A new translation needs more than a mended one: the model's trust, and hardly a remark."""
    is_trusted = score.suspicion < PASSES_UNDER and score.probabilities["equivalence"] >= LEAST_EQUIVALENCE
    has_remarks = any(problem.kind not in _HARMLESS for problem in score.problems)
    return is_trusted and score.probabilities["exclusion"] <= MOST_EXCLUSION and not has_remarks


def _proposed(entry: GlossaryEntry, text: str) -> GlossaryEntry:
    """The entry with another raw translation. The rules judge synonyms one by one."""
    synonyms = split_synonyms(entry.raw_x, text)[1] if entry.y_synonyms else ()
    return replace(entry, y=entry.readable(text), raw_y=text, y_synonyms=synonyms)


def _sure_problems(entry: GlossaryEntry, text: str, rules: Rules) -> list[Problem]:
    """Of a raw translation, and so are their suggestions."""
    if faults := faults_of_correction(entry, text):
        return faults
    proposed = _proposed(entry, text)
    pairs = [pair for pair in term_pairs(proposed) if not rules.confirms(pair)]
    problems = [(pair, problem) for pair in pairs for problem in rules.check(pair) if problem.sure]
    if len({pair.x for pair in pairs}) > len({pair.x for pair, _ in problems}):
        return []  # it fits one of the source's synonyms
    if proposed.y_synonyms:
        return [problem._replace(suggestion="") for _, problem in problems]
    return [problem._replace(suggestion=_raw_suggestion(proposed, problem)) for _, problem in problems]


def passes_checks(entry: GlossaryEntry, text: str, rules: Rules) -> bool:
    """Whether no check is sure of a fault in this raw translation."""
    return not _sure_problems(entry, text, rules)


def _mended(entry: GlossaryEntry, text: str, rules: Rules) -> str:
    """Each check mends its own fault, and a text may have several. Empty if a sure one remains."""
    for _ in range(MOST_MENDS):
        if not (text and (problems := _sure_problems(entry, text, rules))):
            return text
        text = next((problem.suggestion for problem in problems if problem.suggestion), "")
    return ""


def _raw_suggestion(entry: GlossaryEntry, problem: Problem) -> str:
    is_raw = problem.kind in FORMAT_KINDS or not problem.suggestion
    return problem.suggestion if is_raw else spaced_like(entry, problem.suggestion)


def _scores(groups: Iterable[Iterable[TermPair]], scorer: Scorer) -> dict[TermPair, Score]:
    pairs = list(dict.fromkeys(pair for group in groups for pair in group))
    return dict(zip(pairs, scorer.score(pairs, as_a_list=False), strict=True))


def _may_be_no_fault(finding: Finding) -> bool:
    """Whether all that is to be mended is a guess: a rare word may look like a typo, and like rows as if slipped."""
    mendable = {problem.kind for problem in finding.problems if problem.suggestion}
    return bool(mendable) and mendable <= {"typo", "slipped"}


def _may_be_a_clause(text: str, entry: GlossaryEntry) -> bool:
    """What follows a comma may only have been taken for a synonym: `Gesicht, das ausatmet`."""
    return " " in text and entry.y.endswith(f", {text}")


def _is_better(score: Score, finding: Finding, present: Score | None) -> bool:
    """To mend a placeholder does not mend a wrong meaning, and to mend what only looked like a typo may spoil it.

    `present` is the score of the translation as it stands, where the fault itself is a guess.
    """
    if present and score.rank > present.rank:
        return False
    # What is left of a cell may be half a phrase, and another row's translation is a new one.
    if finding.entry.y_synonyms or any(problem.kind == "slipped" for problem in finding.problems):
        return _passes(score)
    lost = (finding.probabilities or score.probabilities)["equivalence"] - score.probabilities["equivalence"]
    return not score.flagged and (lost <= MOST_LOST or score.suspicion <= CONFIRMED)


def with_suggestions(findings: list[Finding], scorer: Scorer, neighbours: list[Finding]) -> list[Finding]:
    """Each is a whole raw translation, ready to be written into the file, that an audit would not flag."""
    wishes = {(finding.entry.y, finding.better_translation) for finding in neighbours if finding.flagged}
    alternatives = [_alternatives(finding, scorer, wishes) for finding in findings]
    scores = _scores(alternatives, scorer)

    def candidates(finding: Finding, others: list[TermPair]) -> dict[str, list[TermPair]]:
        entry = finding.entry
        terms = [
            *(standard_names(_whole(entry)) if finding.flagged else ()),
            *(pair.y for pair in others if _passes(scores[pair])),
        ]
        texts = [_raw_suggestion(entry, problem) for problem in finding.problems]
        texts += [spaced_like(entry, term) for term in terms]
        mended = (_mended(entry, text, scorer.rules) for text in dict.fromkeys(texts))
        new = (text for text in mended if text and text != entry.raw_y and not _may_be_a_clause(text, entry))
        return {text: term_pairs(_proposed(entry, text)) for text in new}

    offers = list(map(candidates, findings, alternatives))
    guessed = [term_pairs(one.entry) if _may_be_no_fault(one) else [] for one in findings]
    needed = [*guessed, *(pairs for own in offers for pairs in own.values())]
    scores |= _scores(([pair for pair in pairs if pair not in scores] for pairs in needed), scorer)

    def score_of(pairs: list[TermPair]) -> Score:
        return score_of_cells({pair: scores[pair] for pair in pairs})

    def passing(finding: Finding, own: dict[str, list[TermPair]], as_it_stands: list[TermPair]) -> Finding:
        present = score_of(as_it_stands) if as_it_stands else None
        texts = [text for text, pairs in own.items() if pairs and _is_better(score_of(pairs), finding, present)]
        return replace(finding, suggestions=tuple(texts[:MOST_SUGGESTIONS])) if texts else finding

    return list(map(passing, findings, offers, guessed))
