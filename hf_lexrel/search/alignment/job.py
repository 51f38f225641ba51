"""`align_terms`: the whole alignment in one call."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hf_crosslingual.files import StrPath
from hf_crosslingual.tables import TableOptions, TableSource
from hf_lexrel.data.pairs import as_table, language_pair
from hf_lexrel.search.alignment.concepts import Vocabulary
from hf_lexrel.search.alignment.mapping_files import check_ids, check_mapping_output, namespace_pair, write_mappings
from hf_lexrel.search.alignment.result import BROADER, EXACT, NARROWER, AlignmentResult
from hf_lexrel.search.alignment.skos import rdf_syntax, read_skos
from hf_lexrel.search.alignment.tables import read_table_vocabulary

logger = logging.getLogger(__name__)


def read_vocabulary(
    source: Any, language: str = "", options: TableOptions | None = None, namespace: str = ""
) -> Vocabulary:
    if syntax := rdf_syntax(source):
        return read_skos(source, syntax, language, options.encoding if options else None, namespace)
    return read_table_vocabulary(as_table(source), language, options)


def align_terms(
    source: TableSource | Iterable[Mapping[str, Any] | tuple[str, str]],
    target: TableSource | Iterable[Mapping[str, Any] | tuple[str, str]],
    languages: str | Sequence[str] | None = None,
    *,
    output: StrPath | None = None,
    namespaces: str | Sequence[str] | None = None,
    overwrite: bool = False,
    options: TableOptions | None = None,
    model: Any = None,
    revision: str | None = None,
    batch_size: int | None = None,
    precision: str | None = None,
    device: str | None = None,
) -> AlignmentResult:
    """Find each source concept's exact match in the target, or else its broader and narrower ones, as `lexrel align`.

    Args:
        source: a SKOS file, or a table, a data set or a list of dicts with `id` and `term`. A table may also have
            `alternatives`, `definition` and `broader`. `options` say how to read both tables.
        target: the vocabulary to find matches in, of any of those kinds.
        languages: the source's and the target's, such as `("en", "fr")`. They choose among a SKOS file's labels.
        output: a file to write: SSSOM if it ends in `.tsv`, and SKOS if in `.ttl`, `.rdf` or `.nt`.
        namespaces: the two IRIs that stand before each side's relative ids, and in `output` before its plain ones.
        overwrite: let `output` replace a file that is no unchanged earlier output.
        model: a name, a folder, or a loaded pipeline or model. The keywords after it are those of `load_pipeline`.
    """
    codes, namespaces = language_pair(languages), namespace_pair(namespaces)
    check_mapping_output(output, [source, target], overwrite)
    sources = read_vocabulary(source, codes[0], options, namespaces[0])
    targets = read_vocabulary(target, codes[1], options, namespaces[1])
    check_ids(output, (sources, targets), namespaces)

    from hf_lexrel.loading import as_pipeline  # torch takes seconds to load
    from hf_lexrel.search.alignment.aligner import Aligner, shipped_weights
    from hf_lexrel.search.alignment.comparison import Comparison
    from hf_lexrel.search.alignment.models import SearchModels
    from hf_lexrel.search.alignment.sentence_encoder import SentenceEncoder

    loading: dict[str, Any] = {"revision": revision, "batch_size": batch_size, "precision": precision, "device": device}
    pipeline = as_pipeline(model, lexicon=True, **loading)
    models = SearchModels(pipeline, SentenceEncoder(pipeline.device), sources, targets)
    result = Aligner(Comparison(sources.concepts, targets.concepts, models), shipped_weights()).result()
    if output is not None:
        write_mappings(result, output, namespaces)
    _summarize(result)
    return result


def _summarize(result: AlignmentResult) -> None:
    best = Counter(concept.matches[0].relation if concept.matches else None for concept in result.concepts)
    logger.info(
        f"Concepts with an exact match: {best[EXACT]:,}. With a broader or narrower candidate: "
        f"{best[BROADER] + best[NARROWER]:,}. With none: {best[None]:,}."
    )
