"""Audit a glossary in two passes, neither of which keeps it in memory.

The first pass needs no model. It finds any fault in the file before the long work starts, and draws the sample for the
language check. The second classifies each entry.
"""

import logging
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from tqdm import tqdm

from hf_crosslingual.errors import InputError
from hf_lexrel.audit import THRESHOLD
from hf_lexrel.audit.findings import PLAIN_WORDS, Finding, is_identical, suspicion
from hf_lexrel.audit.language_check import SAMPLE_SIZE, Classifier, Pair, check_language
from hf_lexrel.data.glossaries import Glossary, GlossaryEntry

logger = logging.getLogger(__name__)

_WINDOW = 2_048


@dataclass
class Survey:
    """What the first pass learns. `header` has a name for each cell of the widest row."""

    glossary: Glossary
    header: list[str]
    entries: int = 0
    sample: list[Pair] = field(default_factory=list)


def survey_glossary(glossary: Glossary) -> Survey:
    survey = Survey(glossary, list(glossary.header))
    generator = random.Random(0)
    candidates = gaps = first_gap = 0
    for entry in tqdm(glossary, desc="Reading", unit=" entries", delay=1):
        survey.entries += 1
        survey.header += [""] * (len(entry.cells) - len(survey.header))
        if not (entry.x and entry.y):
            gaps, first_gap = gaps + 1, first_gap or entry.line
        elif not is_identical(entry):
            candidates += 1
            if candidates <= SAMPLE_SIZE:
                survey.sample.append((entry.x, entry.y))
            elif (slot := generator.randrange(candidates)) < SAMPLE_SIZE:  # reservoir sampling
                survey.sample[slot] = (entry.x, entry.y)
    if gaps == survey.entries:
        raise InputError(f"{glossary.path}: no entry has both of its terms. Choose the columns with --columns.")
    if gaps:
        place = f"{glossary.unit} {first_gap}"
        logger.warning("%s: entries with an empty side: %d, the first at %s.", glossary.path, gaps, place)
    survey.header = [name or f"column {number}" for number, name in enumerate(survey.header, start=1)]
    return survey


class Audit:
    """Iterate for one `Finding` an entry, in the order of the file. `classify` is a `lexical-relation` pipeline.

    An entry is flagged when its suspicion is above `threshold`. If the model does not know a language, its failure to
    recognise an entry is no evidence: suspicion is then halved, and only entries with an empty side are flagged.
    """

    def __init__(self, glossary: Glossary | Survey, classify: Classifier, threshold: float = THRESHOLD) -> None:
        self.survey = glossary if isinstance(glossary, Survey) else survey_glossary(glossary)
        self.threshold = threshold
        self._pipeline = classify
        self.language = check_language(self._classify, self.survey.sample)
        if self.language.message:
            logger.warning(self.language.message)

    def _classify(self, pairs: Iterable[Pair]) -> list[dict[str, Any]]:
        results = list(self._pipeline(pairs)) if pairs else []
        if results and results[0]["probabilities"].keys() != PLAIN_WORDS.keys():
            found = ", ".join(results[0]["probabilities"])
            raise InputError(f"This model has the labels {found}, but an audit needs {', '.join(PLAIN_WORDS)}.")
        return results

    def _judge(self, entry: GlossaryEntry, result: dict[str, Any] | None) -> Finding:
        known = self.language.status != "unknown"
        if result is None:
            return Finding(entry, None, None, 1.0, True, known)
        score = suspicion(result["probabilities"]) * (1.0 if known else 0.5)
        flagged = known and score > self.threshold and not is_identical(entry)
        return Finding(entry, result["relation"], result["probabilities"], score, flagged, known)

    def __iter__(self) -> Iterator[Finding]:
        entries = iter(self.survey.glossary)
        with tqdm(total=self.survey.entries, desc="Auditing", unit=" entries", delay=1) as progress:
            while window := list(islice(entries, _WINDOW)):
                results = iter(self._classify([(entry.x, entry.y) for entry in window if entry.x and entry.y]))
                progress.update(len(window))
                for entry in window:
                    yield self._judge(entry, next(results) if entry.x and entry.y else None)
