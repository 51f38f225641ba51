"""Test the model on a database, fill its gaps, and point to its likeliest mistakes."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hf_crosslingual.errors import InputError, check_choice, first_few
from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_crosslingual.tables import TableOptions, TableSource
from hf_langvec.databases.columns import MISSING, Columns
from hf_langvec.databases.feature_values import DOCUMENTED, PREDICTED, Answers, Cell, Feature, LanguageValues
from hf_langvec.databases.wals_grambank import CITATIONS, GLOTTOLOG_CITATION, TITLES, load_database
from hf_langvec.estimators.folds import N_FOLDS, checked_seed
from hf_langvec.fill.gaps import predictable_features
from hf_langvec.fill.model.predictor import fill_table
from hf_langvec.fill.model.table import CodedTable
from hf_langvec.fill.model.validation import FillScores, hidden_folds, score_hidden
from hf_langvec.fill.placing import identify, place
from hf_langvec.fill.reading import read_dataset
from hf_langvec.fill.result import DatasetSummary, DoubtfulCell, Filled
from hf_langvec.languages.glottolog import NO_LANGUOID
from hf_langvec.lookup.export import check_export_path, write_answers

logger = logging.getLogger(__name__)

USES = ("own", "glottolog", "all")
MAX_LEARNED_VALUES = 30  # of one feature. Rarer ones stay documented, but are never predicted.
MAX_VALUES, MAX_LANGUAGES_TIMES_VALUES = 6_000, 6_000_000
MIN_LEARNED_CELLS = 10
_DOUBTED = 0.25  # a documented value is doubted if another is likelier, and it gets less than this


def fill_database(
    dataset: TableSource,
    *,
    output: StrPath | None = None,
    overwrite: bool = False,
    missing: str | Sequence[str] = (),
    use: str = "glottolog",
    folds: int | None = None,
    doubts: int = 20,
    seed: int = 0,
    options: TableOptions | None = None,
) -> Filled:
    """Test the model on a typological database, and predict its missing cells, as `langvec fill` does.

    Args:
        dataset: CLDF, a table of any kind, or a `datasets.Dataset`, with a row for each language or for each value.
        output: a `.csv`, `.tsv` or `.xlsx` file, or a folder for CLDF. Only an earlier output is replaced unasked.
        missing: what marks a gap besides `?` and an empty cell, as `["NA", "-"]` or `"NA,-"`. If nothing, `"?"`.
        use: `own` (nothing else), `glottolog` (also its tree and places) or `all` (also our databases and texts).
        folds: how many tenths of the cells the test hides in turn, or 0 for no test. By default, 2,000 cells' worth.
        doubts: how many of the documented cells that look like mistakes are kept.
    """
    if doubts < 0:
        raise InputError(f"Found {option('doubts', doubts)}. Expected 0 or more.")
    filler = Filler(dataset, use, options, missing)
    if output:
        check_export_path(output, filler.dataset.files, overwrite)
    scores = None if folds == 0 else filler.test(folds, seed)
    filled = filler.fill(seed)
    written = write_answers(filled.answers, output, overwrite) if output else None
    return replace(filled, doubts=filled.doubts[:doubts], scores=scores, output=written)


class Filler:
    """A database, read and ready to be tested or filled. The options are those of `fill_database`."""

    def __init__(
        self,
        dataset: TableSource,
        use: str = "glottolog",
        options: TableOptions | None = None,
        missing: str | Sequence[str] = (),
    ) -> None:
        check_choice("use", use, USES)
        marks = missing.split(",") if isinstance(missing, str) else list(missing)
        self.dataset = read_dataset(dataset, options, marks)
        self.dataset.check_gap_marks()
        self.use, self.features = use, self.dataset.features()
        entries = list(self.dataset.entries.values())
        self.languoids = [NO_LANGUOID] * len(entries) if use == "own" else identify(entries)
        self._main = {key: max(cell, key=cell.__getitem__) for key, cell in self.dataset.cells.items()}
        self._counts: dict[str, Counter[str]] = {feature.id: Counter() for feature in self.features}
        for (_, feature), value in self._main.items():
            self._counts[feature][value] += 1
        self.learned = {
            feature: [value for value, _ in counts.most_common(MAX_LEARNED_VALUES)]
            for feature, counts in self._counts.items()
            if len(counts) > 1
        }
        self.dataset.warn_of_oddities()
        if constant := [feature for feature, counts in self._counts.items() if len(counts) == 1]:
            logger.warning(
                "Only one value occurs in %s, so nothing is predicted there: a gap may as well be an absence. "
                "If your data lists only what is present, write the absences too.",
                first_few(constant),
            )
        self.table = self._build_table()
        self._predictable = predictable_features(self.dataset, self.languoids, self.learned)
        if crowded := [feature for feature, counts in self._counts.items() if len(counts) > MAX_LEARNED_VALUES]:
            logger.warning("Only the %d commonest values are predicted for %s.", MAX_LEARNED_VALUES, first_few(crowded))

    def test(self, folds: int | None = None, seed: int = 0) -> FillScores:
        """Hide a tenth of the documented cells, `folds` times. By default, as often as gives 2,000 cells."""
        if folds is not None and not 1 <= folds <= N_FOLDS:
            raise InputError(f"Found {folds} folds. Expected 1 to {N_FOLDS}.")
        return score_hidden(self.table, hidden_folds(self.table, folds, checked_seed(seed)), seed)

    def fill(self, seed: int = 0) -> Filled:
        table, entries = self.table, self.dataset.entries.values()
        distributions = fill_table(table, table.values == MISSING, checked_seed(seed))
        spans = {feature: table.columns.span(position) for position, feature in enumerate(self.learned)}
        languages = []
        for entry, language, shares in zip(entries, table.languages, distributions, strict=True):
            cells = {}
            for feature in self.features:
                if cell := self._documented(entry.id, feature):
                    cells[feature.id] = cell
                elif feature.id in self._predictable[entry.id]:
                    cells[feature.id] = self._predicted(feature, shares[spans[feature.id]])
            languages.append(LanguageValues(language, cells, entry.iso))
        features = [feature for feature in self.features if feature.labels]
        return Filled(Answers(features, languages, self._credits()), self._doubts(distributions), self._summary())

    def _build_table(self) -> CodedTable:
        columns = Columns([len(values) for values in self.learned.values()])
        count, path = int(columns.sizes.sum()), self.dataset.path
        if count > MAX_VALUES or count * len(self.dataset.entries) > MAX_LANGUAGES_TIMES_VALUES:
            raise InputError(
                f"{path} has {count:,} different values over all features. The limits are {MAX_VALUES:,}, and "
                f"{MAX_LANGUAGES_TIMES_VALUES:,} for values times languages. Fill it in parts."
            )
        rows = {language: row for row, language in enumerate(self.dataset.entries)}
        places = {
            (feature, value): (position, number)
            for position, (feature, learned) in enumerate(self.learned.items())
            for number, value in enumerate(learned)
        }
        values = np.full((len(rows), len(self.learned)), MISSING, dtype=np.int16)
        for (language, feature), value in self._main.items():
            if found := places.get((feature, value)):
                values[rows[language], found[0]] = found[1]
        if (learned := int((values != MISSING).sum())) < MIN_LEARNED_CELLS:
            raise InputError(
                f"{path} has {learned} documented cells in features that vary, too few to learn from. "
                f"Give at least {MIN_LEARNED_CELLS}."
            )
        languages = place(list(self.dataset.entries.values()), self.languoids)
        if self.use != "all":
            return CodedTable(languages, values, columns)
        from hf_langvec.fill.other_databases import labels_from_databases, text_model

        other_databases = labels_from_databases(self.languoids, list(map(load_database, TITLES)))
        return CodedTable(languages, values, columns, other_databases, text_model(self.languoids))

    def _documented(self, language: str, feature: Feature) -> Cell | None:
        if (value := self._main.get((language, feature.id))) is None:
            return None
        weights = self.dataset.cells[language, feature.id]
        reference = self.dataset.references.get((language, feature.id))
        shares = dict.fromkeys(weights, 1 / len(weights))
        return Cell(value, feature.labels[value], 1.0, DOCUMENTED, (reference,) if reference else (), shares)

    def _predicted(self, feature: Feature, shares: np.ndarray) -> Cell:
        counts, values = self._counts[feature.id], self.learned[feature.id]
        # What is left over belongs to the values too rare to learn.
        covered = sum(counts[value] for value in values) / counts.total()
        distribution = {value: round(share * covered, 4) for value, share in zip(values, shares.tolist(), strict=True)}
        value = max(distribution, key=distribution.__getitem__)
        return Cell(value, feature.labels[value], min(distribution[value], 0.999), PREDICTED, (), distribution)

    def _doubts(self, distributions: np.ndarray) -> list[DoubtfulCell]:
        table, features = self.table, list(self.learned)
        own = table.columns.probability_of(distributions, table.values)
        best, confidence = table.columns.likeliest(distributions)
        doubts = []
        for row, position in np.argwhere((own < _DOUBTED) & (best != table.values)).tolist():
            key, cell = (table.languages[row].code, features[position]), (row, position)
            if (expected := self.learned[key[1]][best[cell]]) not in self.dataset.cells[key]:
                doubts.append(DoubtfulCell(*key, self._main[key], float(own[cell]), expected, float(confidence[cell])))
        # A rare value of a feature with many is always improbable, so the expected one's confidence counts too.
        return sorted(doubts, key=lambda doubt: doubt.probability * (1 - doubt.expected_probability))

    def _summary(self) -> DatasetSummary:
        languages = self.table.languages
        return DatasetSummary(
            languages=len(languages),
            features=len(self.features),
            documented_cells=len(self.dataset.cells),
            with_family=sum(language.is_classified for language in languages),
            with_location=sum(language.is_placed for language in languages),
            in_glottolog=sum(row != NO_LANGUOID for row in self.languoids),
            possible_gap_marks=self.dataset.possible_gap_marks(),
        )

    def _credits(self) -> tuple[str, ...]:
        used = [GLOTTOLOG_CITATION] * any(row != NO_LANGUOID for row in self.languoids)
        other_databases = CITATIONS.values() if self.use == "all" else ()
        return (self.dataset.citation or self.dataset.path.name, *used, *other_databases)
