"""A dendrogram and a two-dimensional map of language vectors, both by cosine distance after standardising."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from scipy.cluster import hierarchy
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.preprocessing import normalize, scale

from hf_crosslingual.errors import InputError
from hf_langvec.plots.style import GREY, Colouring, plain
from hf_langvec.typology.languages import load_languages
from hf_langvec.typology.resolve import find_code

MIN_LANGUAGES = 3
MAX_LANGUAGES = 3000
MAX_LABELLED_POINTS = 80
MIN_TSNE_POINTS = 30
INCHES_PER_LEAF = 0.15


def _directions(vectors: np.ndarray) -> np.ndarray:
    if not MIN_LANGUAGES <= len(vectors) <= MAX_LANGUAGES:
        raise InputError(
            f"Found {len(vectors):,} languages, but a plot takes {MIN_LANGUAGES} to {MAX_LANGUAGES:,}. "
            "Change the choice of languages."
        )
    if not np.ptp(vectors, axis=0).any():
        raise InputError("All these vectors are equal, so there is nothing to plot.")
    return normalize(scale(vectors.astype(np.float64)))


def _name(code: str) -> str:
    found = find_code(code)
    return plain(f"{load_languages()[found].name} ({code})" if found else code)


def dendrogram(codes: Sequence[str], vectors: np.ndarray, colouring: Colouring) -> Figure:
    """Draw Ward's clustering. A branch has a colour where all the languages under it share one."""
    links = hierarchy.linkage(_directions(vectors), "ward")
    colours = list(colouring.colours)
    for left, right in links[:, :2].astype(int):
        colours.append(colours[left] if colours[left] == colours[right] else GREY)
    figure = Figure((10, max(4, 1 + INCHES_PER_LEAF * len(codes))), layout="constrained")
    axes = figure.subplots()
    tree = hierarchy.dendrogram(
        links,
        labels=list(map(_name, codes)),
        orientation="left",
        leaf_font_size=8,
        link_color_func=colours.__getitem__,
        ax=axes,
    )
    for label, leaf in zip(axes.get_yticklabels(), tree["leaves"], strict=True):
        label.set_color("#666666" if colours[leaf] == GREY else colours[leaf])
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.set_xlabel("Ward distance")
    colouring.add_legend(figure)
    return figure


def language_map(codes: Sequence[str], vectors: np.ndarray, colouring: Colouring, seed: int = 0) -> Figure:
    """Draw a t-SNE map, or the two principal components where there are too few languages for t-SNE."""
    directions = _directions(vectors)
    directions = np.pad(directions, ((0, 0), (0, max(0, 2 - directions.shape[1]))))
    if len(codes) >= MIN_TSNE_POINTS:
        method, model = "t-SNE", TSNE(perplexity=min(30, len(codes) / 4), random_state=seed)
    else:
        method, model = "Principal components", PCA(2)
    points = model.fit_transform(directions)
    figure = Figure((10, 7), layout="constrained")
    axes = figure.subplots()
    order = np.argsort([colour != GREY for colour in colouring.colours], kind="stable")  # grey goes underneath
    across, up = points[order].T
    axes.scatter(across, up, c=np.array(colouring.colours)[order], s=22, linewidths=0.3, edgecolors="white")
    if len(codes) <= MAX_LABELLED_POINTS:
        for code, point in zip(codes, points, strict=True):
            axes.annotate(plain(code), point, xytext=(3, 3), textcoords="offset points", fontsize=8)
    axes.set(xticks=[], yticks=[], title=f"{method} of {len(codes)} language vectors")
    colouring.add_legend(figure)
    return figure
