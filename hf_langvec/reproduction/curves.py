"""Syntax accuracy on the development languages against training time, and against the size of the verse sample."""

import contextlib
import itertools
import json
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.downloads import content_hash
from hf_crosslingual.errors import InputError
from hf_crosslingual.unit_vectors import standardised_directions
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.languages.table import load_languages
from hf_langvec.nmt.extraction.samples import VerseSampler
from hf_langvec.nmt.extraction.vectors import Extraction, extract_vectors
from hf_langvec.nmt.loading import SNAPSHOT_FOLDER, TOTALS_NAME, load_encoder, load_tokenizer
from hf_langvec.plots.style import GREY, PALETTE
from hf_langvec.reproduction.paper import ROW_NAMES
from hf_langvec.reproduction.scoring import evaluate_on
from hf_langvec.texts.reserved import is_development

Bibles = dict[str, list[Path]]  # by language

CURVE_KINDS = ("mtvec", "mtcell", "mtboth")
SAMPLE_SIZES = (16, 64, 256, 1024)


def _development_bibles(bibles: Bibles) -> Bibles:
    """Those of the development languages that have a syntax label."""
    uriel = load_uriel()
    codes = [code for code in bibles if is_development(code) and code in load_languages()]
    labelled = ~np.isnan(uriel.labels(codes)[:, uriel.columns("syntax")]).all(axis=1)
    return {code: bibles[code] for code in itertools.compress(codes, labelled)}


def _syntax(extraction: Extraction, kind: str) -> dict[str, float]:
    methods = ("majority", "vectors")
    result = evaluate_on(extraction.codes, extraction.vectors[kind], "development", groups=["syntax"], methods=methods)
    scores = result.scores()["syntax"]
    return {"majority": round(scores["majority"], 2), kind: round(scores["vectors"], 2)}


def training_curve(model: Path, bibles: Bibles, verses: int, record: Path) -> list[dict[str, Any]]:
    """Score each snapshot of a run. Points already in the JSON file `record` are kept, not measured again."""
    snapshots = sorted((model / SNAPSHOT_FOLDER).glob("step-*"))
    if not snapshots:
        raise InputError(f"{model} holds no snapshots. Train with training.snapshots set to 10, say.")
    bibles, sampler = _development_bibles(bibles), VerseSampler(load_tokenizer(model), verses)
    data = content_hash(path for paths in bibles.values() for path in paths)[:12]
    known = {}
    with contextlib.suppress(FileNotFoundError, ValueError):  # a damaged record is measured again
        known = {point["key"]: point for point in json.loads(record.read_text())}
    points = []
    for snapshot in snapshots:
        key = f"{content_hash([snapshot / 'model.safetensors'])[:12]}-{data}-{verses}"
        if key not in known:
            extraction = extract_vectors(load_encoder(snapshot), sampler, bibles)
            known[key] = {"key": key, "languages": len(bibles), **json.loads((snapshot / TOTALS_NAME).read_text())}
            for kind in CURVE_KINDS:
                known[key] |= _syntax(extraction, kind)
            with atomic_file(record) as partial:
                partial.write_text(json.dumps(list(known.values()), indent=1))
        points.append(known[key])
    return points


def draw_training_curve(points: list[dict[str, Any]]) -> Figure:
    figure = Figure((8, 4.2), layout="constrained")
    axes = figure.subplots()
    minutes = [point["wall_minutes"] for point in points]
    for kind, colour in zip(CURVE_KINDS, PALETTE, strict=False):
        axes.plot(minutes, [point[kind] for point in points], "-o", color=colour, markersize=4, label=ROW_NAMES[kind])
    axes.axhline(points[0]["majority"], color=GREY, linestyle="--", label="Majority class")
    axes.set(
        title=f"Syntax on {points[0]['languages']} development languages",
        xlabel="Minutes of training",
        ylabel="Accuracy (%)",
    )
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def sample_convergence(model: Path, bibles: Bibles) -> list[dict[str, float]]:
    """Compare MTCell from samples of several sizes with that from the largest, after standardising each cell."""
    bibles, encoder = _development_bibles(bibles), load_encoder(model)
    sampler = VerseSampler(load_tokenizer(model), SAMPLE_SIZES[-1])
    extractions = [extract_vectors(encoder, sampler, bibles, first_verses=size) for size in SAMPLE_SIZES]
    directions = [standardised_directions(extraction.vectors["mtcell"].astype(float)) for extraction in extractions]
    cosines = [(direction * directions[-1]).sum(axis=1) for direction in directions]
    return [
        {"sample": size, "mean_cosine": float(cosine.mean()), "least_cosine": float(cosine.min())}
        | _syntax(extraction, "mtcell")
        for size, extraction, cosine in zip(SAMPLE_SIZES, extractions, cosines, strict=True)
    ]
