"""Colouring languages by family or by a feature, and saving figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from hf_crosslingual.atomic import atomic_file
from hf_langvec.typology.languages import load_languages
from hf_langvec.typology.resolve import find_code
from hf_langvec.typology.uriel import load_uriel

PALETTE = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
    *("#7b3294", "#8c510a", "#b2182b", "#000000", "#8fb300", "#005a50"),
)
GREY = "#b4b4b4"


@dataclass(frozen=True)
class Colouring:
    """A colour for each language, and the legend that explains them."""

    title: str
    colours: list[str]
    legend: dict[str, str]

    def add_legend(self, figure: Figure) -> None:
        handles = [Patch(color=colour, label=label) for label, colour in self.legend.items()]
        figure.legend(handles=handles, title=self.title, loc="outside right upper", frameon=False, alignment="left")


def _colouring(title: str, groups: list[str], named: Sequence[str], rest: str) -> Colouring:
    counts, colours = Counter(groups), dict(zip(named, PALETTE, strict=False))
    legend = {f"{group} ({counts[group]})": colour for group, colour in colours.items()}
    if others := sum(count for group, count in counts.items() if group not in colours):
        legend[f"{rest} ({others})"] = GREY
    return Colouring(title, [colours.get(group, GREY) for group in groups], legend)


def colour_languages(codes: Sequence[str], by: str = "family") -> Colouring:
    """Colour the largest families, or the documented values of a URIEL feature. The other languages are grey."""
    resolved = [find_code(code) for code in codes]
    if by.lower() == "family":
        families = [load_languages()[code].family if code else "" for code in resolved]
        largest = [family for family, _ in Counter(filter(None, families)).most_common()]
        return _colouring("Family", families, largest, "other")
    uriel = load_uriel()
    column = uriel.column(by)
    values = [uriel.labels([code])[0, column] if code else np.nan for code in resolved]
    groups = [{1.0: "yes", 0.0: "no"}.get(value, "") for value in values]
    return _colouring(str(uriel.features[column]), groups, ["yes", "no"], "undocumented")


def plain(text: str) -> str:
    """Keep matplotlib from reading a dollar sign as the start of a formula."""
    return text.replace("$", r"\$")


def save_figure(figure: Figure, path: Path) -> None:
    with atomic_file(path) as partial:
        figure.savefig(partial, dpi=110)
