"""Plot any language vectors in one call."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.figure import Figure

from hf_crosslingual.atomic import atomic_text
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath, read_bytes
from hf_crosslingual.options import option
from hf_crosslingual.outputs import check_output
from hf_langvec.languages.resolve import NamedLanguage, Query, name_languages, warn_of_clashes
from hf_langvec.lookup.kinds import STORED_KINDS
from hf_langvec.lookup.vectors import Vectors, get_vectors, refuse_lacking
from hf_langvec.nmt.embedding import TextVectors
from hf_langvec.plots.languages import cluster, dendrogram, labels, newick, project, projection
from hf_langvec.plots.style import check_figure_path, colour_languages, save_figure
from hf_langvec.vector_files import check_vectors, load_vectors

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("png", "svg", "pdf")
FIGURES = ("dendrogram", "projection")
TREE_FILE = "dendrogram.nwk"


@dataclass(frozen=True)
class VectorPlots:
    """Two matplotlib figures, the dendrogram's tree as `newick` text, and the `paths` at which they were saved.

    `points` is (languages, 2): the places in the projection. `groups` has the family, or the feature's value, that
    each language is coloured by, or None.
    """

    codes: list[str]
    groups: list[str | None]
    points: np.ndarray
    dendrogram: Figure
    projection: Figure
    paths: list[Path]
    newick: str

    def records(self) -> Iterator[dict[str, Any]]:
        for code, group, (x, y) in zip(self.codes, self.groups, self.points.tolist(), strict=True):
            yield {"language": code, "group": group, "x": x, "y": y}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.records()).set_index("language")


def plot_vectors(
    vectors: Vectors | TextVectors | StrPath | Sequence[Query] | None = None,
    languages: Sequence[Query] | None = None,
    *,
    kind: str | None = None,
    scheme: str | None = None,
    skip_unknown: bool = False,
    color: str = "family",
    output: StrPath | None = None,
    format: str = "png",
    seed: int = 0,
    overwrite: bool = False,
) -> VectorPlots:
    """Draw a dendrogram and a two-dimensional projection of language vectors, as `langvec plot` does.

    `vectors` is a result of `get_vectors` or `embed_texts`, or an .npz file. Without it, those of `get_vectors` for
    `kind` are drawn. `languages` chooses among them, and may come first: `plot_vectors(["de", "nl", "ko"])`.
    Your own vectors may stand under any labels. `scheme` and `skip_unknown` are those of `name_languages`.
    `color` is `family` or a feature. With `output`, the figures and the tree are saved in that folder.
    """
    if isinstance(vectors, Sequence) and not isinstance(vectors, str) and languages is None:
        vectors, languages = None, vectors
    if vectors is not None and kind is not None:
        raise InputError(f"{option('kind')} chooses among the shipped vectors. Leave it out, or leave out your own.")
    if format not in FORMATS:
        raise InputError(f"Found {option('format', format)}. Expected one of {', '.join(FORMATS)}.")
    paths = {} if output is None else {name: Path(output, f"{name}.{format}") for name in FIGURES}
    inputs = [vectors] if isinstance(vectors, str | os.PathLike) else []
    for name, path in paths.items():
        check_figure_path(path, name, inputs, overwrite)
    tree_path = None if output is None else Path(output, TREE_FILE)
    check_output(tree_path, _is_saved_tree, inputs, overwrite)

    languages = [languages] if isinstance(languages, str) else languages
    if vectors is None:
        vectors, languages = _shipped(_named(languages or [], [], scheme, skip_unknown), kind), None
    codes, matrix = _codes_and_matrix(vectors)
    if languages:
        codes, matrix = _chosen(codes, matrix, _named(languages, codes, scheme, skip_unknown))
    refuse_lacking(code for code, vector in zip(codes, matrix, strict=True) if np.isnan(vector).all())
    check_vectors(np.array(codes), matrix, "The vectors to plot")
    colouring, points, links = colour_languages(codes, color), project(matrix, seed % 2**32), cluster(matrix)
    sources = zip(vectors.codes, vectors.sources, strict=True) if isinstance(vectors, Vectors) else ()
    names = labels(codes, {code for code, source in sources if source == "predicted"})
    figures = {"dendrogram": dendrogram(names, links, colouring), "projection": projection(names, points, colouring)}
    for name, path in paths.items():
        save_figure(figures[name], path, name)
    tree = newick(codes, links)
    if tree_path:
        with atomic_text(tree_path) as file:
            file.write(tree)  # some readers take a final line break for a second tree
        paths["tree"] = tree_path
    groups = [group or None for group in colouring.groups]
    return VectorPlots(codes, groups, points, figures["dendrogram"], figures["projection"], [*paths.values()], tree)


def _is_saved_tree(path: Path) -> bool:
    """Newick has no place for a mark that every reader accepts, so ours is known by its picture and its last length."""
    has_picture = any(path.with_suffix(f".{format}").is_file() for format in FORMATS)
    return has_picture and re.search(rb":\d+\.\d{6}\);\s*\Z", read_bytes(path)) is not None


def _named(languages: Sequence[Query], own: list[str], scheme: str | None, skip_unknown: bool) -> list[NamedLanguage]:
    """One of the vectors' `own` labels stands for itself, even if it is also the name of some languages."""

    def as_label(language: Query) -> Query:
        given = language.given if isinstance(language, NamedLanguage) else str(language)
        return next((NamedLanguage(label, label) for label in (given, given.lower()) if label in own), language)

    named = name_languages(list(map(as_label, languages)), scheme, skip_unknown)
    if scheme is None:
        warn_of_clashes(language for language in named if language.given not in own and language not in languages)
    return named


def _shipped(languages: list[NamedLanguage], kind: str | None) -> Vectors:
    if languages:
        named = {language.code: language for language in languages}
        return get_vectors(list(named.values()), kind) if kind else get_vectors(list(named.values()))
    if kind in STORED_KINDS:
        return get_vectors(kind=kind)
    # Nearly every language has a vector of features, which is too many to draw.
    return get_vectors(get_vectors().codes, kind) if kind else get_vectors()


def _codes_and_matrix(vectors: object) -> tuple[list[str], np.ndarray]:
    if isinstance(vectors, Vectors | TextVectors):
        return list(vectors.codes), np.asarray(vectors.vectors)
    if not isinstance(vectors, str | os.PathLike):
        raise InputError(f"Cannot plot a {type(vectors).__name__}. Give a result of `get_vectors` or `embed_texts`.")
    codes, matrix = load_vectors(vectors)
    return codes.tolist(), matrix


def _chosen(codes: list[str], matrix: np.ndarray, languages: list[NamedLanguage]) -> tuple[list[str], np.ndarray]:
    wanted = list(dict.fromkeys(language.code for language in languages))
    refuse_lacking(code for code in wanted if code not in codes)
    return wanted, matrix[[codes.index(code) for code in wanted]]
