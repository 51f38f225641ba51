"""From the scores of term pairs to those of entries, which synonyms, shifted rows and format checks bear on."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from hf_lexrel.audit.checks.formats import format_problems
from hf_lexrel.audit.checks.problems import Problem, TermPair
from hf_lexrel.audit.checks.term_pairs import term_pairs
from hf_lexrel.audit.checks.terminology import FORBIDDEN_TERM
from hf_lexrel.audit.scoring.row_shifts import shifted_rows
from hf_lexrel.audit.scoring.scorer import Score, Scorer
from hf_lexrel.audit.scoring.synonyms import score_of_cells, scores_in_concept
from hf_lexrel.termbases.entries import REJECTED, GlossaryEntry
from hf_lexrel.termbases.statuses import EXEMPT


def score_entries(entries: list[GlossaryEntry], scorer: Scorer, are_concepts: bool) -> list[Score | None]:
    """An entry with an empty side has no score. With `are_concepts`, the entries of a line are a concept's pairs."""
    pairs = list(dict.fromkeys(pair for entry in entries for pair in term_pairs(entry)))
    by_pair = dict(zip(pairs, scorer.score(pairs), strict=True))
    in_concepts = _concept_scores(entries, by_pair) if are_concepts else {}
    scores = []
    for entry in entries:
        own = {pair: in_concepts.get((entry.line, pair)) or by_pair[pair] for pair in term_pairs(entry)}
        scores.append(score_of_cells(own) if own else None)
    scores = _with_row_shifts(entries, scores, scorer.threshold)
    return [_with_formats(entry, score) for entry, score in zip(entries, scores, strict=True)]


def _concept_scores(
    entries: list[GlossaryEntry], scores: Mapping[TermPair, Score]
) -> dict[tuple[int, TermPair], Score]:
    concepts: dict[int, dict[TermPair, Score]] = {}
    for entry in entries:
        if entry.status not in EXEMPT and entry.decision != REJECTED:
            concepts.setdefault(entry.line, {}).update((pair, scores[pair]) for pair in term_pairs(entry))
    return {(line, pair): score for line, own in concepts.items() for pair, score in scores_in_concept(own).items()}


def _with_formats(entry: GlossaryEntry, score: Score | None) -> Score | None:
    """These checks read the raw text, and neither the meaning nor a high threshold can clear them."""
    if score is None or not (found := format_problems(entry)):
        return score
    if any(problem.sure for problem in found):
        if not any(problem.sure for problem in score.problems):
            score = score.with_sure_problem()
        score = score._replace(flagged=True, confirmed=False)
    sure, remarks = ([problem for problem in found if problem.sure == is_sure] for is_sure in (True, False))
    return score._replace(problems=(*sure, *score.problems, *remarks))


def _with_row_shifts(entries: list[GlossaryEntry], scores: list[Score | None], threshold: float) -> list[Score | None]:
    # The plural forms of a message, and the terms of a concept, are all translations of each other's sources.
    sizes = Counter(entry.line for entry in entries)
    rows = [(at, score) for at, score in enumerate(scores) if score and score.vectors and sizes[entries[at].line] == 1]
    if not rows:
        return scores
    xs, ys = np.array([score.vectors for _, score in rows], dtype=np.float32).swapaxes(0, 1)
    result = list(scores)
    trusted = {row for row, (_, score) in enumerate(rows) if score.confirmed}
    for row, holder in shifted_rows(xs, ys, trusted).items():
        (at, score), translation = rows[row], entries[rows[holder][0]].y
        if translation != entries[at].y:
            place = f"{abs(holder - row)} {'below' if holder > row else 'above'}"
            problem = Problem(
                "slipped", f"These rows have slipped: this one's translation is {place}.", True, translation
            )
            score = score.with_sure_problem()
            forbidden = [other for other in score.problems if other.kind == FORBIDDEN_TERM]  # a gate may ask for it
            flagged = score.suspicion > threshold or bool(forbidden)
            result[at] = score._replace(flagged=flagged, problems=(problem, *forbidden))
    return result
