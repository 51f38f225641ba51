"""Extract all that the report needs from trained models into one folder, the form in which vectors ship."""

import json
from pathlib import Path

import numpy as np

from hf_crosslingual.atomic import atomic_directory
from hf_crosslingual.cards import Card, holds_card
from hf_crosslingual.downloads import resolve_model
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_crosslingual.outputs import check_output_folder
from hf_langvec.modeling_langvec import LangVecEncoder, LangVecForLanguageModeling
from hf_langvec.nmt.corpus.translations import find_translations, usable_translations
from hf_langvec.nmt.extraction.cells import CellReader
from hf_langvec.nmt.extraction.samples import VerseSampler
from hf_langvec.nmt.extraction.vectors import extract_embeddings, extract_vectors, language_token_id
from hf_langvec.nmt.loading import TOTALS_NAME, load_encoder, load_model, load_tokenizer
from hf_langvec.nmt.training.card import bible_sources
from hf_langvec.reproduction import figure
from hf_langvec.texts.bibles import read_bible, verse_references
from hf_langvec.vector_files import FORMAT_VERSION, KINDS, save_vectors

SUMMARY = """\
Language vectors by the method of Malaviya, Neubig and Littell (2017), in format version {version}. Each `.npz` file
holds `codes` (ISO 639-3) and `vectors` (float16). MTBoth is `mtvec` and `mtcell` side by side.

| File | Holds |
| --- | --- |
| `mtvec.npz` | the translation model's language embeddings |
| `mtcell.npz` | the mean cell state of its encoder over {verses} verses of each Bible |
| `mtcell-final.npz`, `mthidden.npz` | the mean of the final cell states, and the mean hidden state |
| `lmvec.npz` | the language model's language embeddings, if one was given |
| `trajectories.npz` | the cell states over one verse in four languages, a row for each token |

{training}"""
USAGE = """\
Rebuild from the models of `langvec train`, such as those of the recipes `cpu-long` and `cpu-lm`:

    langvec reproduce --model MT --language-model LM --data-dir DATA --vectors THIS_FOLDER --output REPORT"""


def _training_note(name: str, folder: Path) -> str:
    if not (folder / TOTALS_NAME).is_file():
        return ""
    totals = json.loads((folder / TOTALS_NAME).read_text())
    note = "The {} trained on {verses:,} verses in {wall_minutes:.0f} minutes ({cpu_minutes:.0f} of CPU time)"
    each = f", in each of {totals['processes']} processes" if totals.get("processes", 1) > 1 else ""
    return f"{note.format(name, **totals)}{each}. "


def _save_trajectories(
    path: Path, encoder: LangVecEncoder, sampler: VerseSampler, bibles: dict[str, list[Path]]
) -> None:
    reader, line = CellReader(encoder), verse_references().index(figure.VERSE)
    codes, states = [], []
    for code in figure.LANGUAGES:
        if code in bibles and (text := read_bible(bibles[code][0]).verses.get(line)):
            ids = sampler.encode([text]).values.to_numpy()
            states.append(reader.trajectory(ids, language_token_id(encoder.config, code)))
            codes += [code] * len(states[-1])
    if states:
        save_vectors(path, codes, np.vstack(states).astype(np.float16))


def check_bundle_folder(folder: Path, overwrite: bool = False) -> None:
    names = ["README.md", figure.TRAJECTORIES_NAME, *(f"{kind}.npz" for kind in KINDS)]
    check_output_folder(folder, names, lambda _: holds_card(folder, "`mtcell.npz`"), overwrite=overwrite)


def write_bundle(
    folder: Path, model_folder: Path, language_model: StrPath | None, data_dir: StrPath | None, verses: int
) -> dict[str, list[Path]]:
    """Write every kind of vector for the languages that the translation model was trained on. Returns their Bibles."""
    encoder, sampler = load_encoder(model_folder), VerseSampler(load_tokenizer(model_folder), verses)
    if not encoder.config.is_encoder_decoder:
        raise InputError(
            f"{model_folder} is a language model. Pass it as {option('language_model')}, "
            f"and a translation model as {option('model')}."
        )
    codes, training = encoder.config.languages or [], _training_note("translation model", model_folder)
    with_bible = {translation.language for translation in find_translations(data_dir, codes)}
    codes = [code for code in codes if code in with_bible] or codes  # a model may also know languages from news
    vectors = {}
    if language_model:
        lm_folder = resolve_model(language_model)
        vectors = extract_embeddings(load_model(LangVecForLanguageModeling, lm_folder).encoder, codes, "lmvec").vectors
        training += _training_note("language model", lm_folder)
    translations = usable_translations(data_dir, codes)
    bibles = {code: [item.path for item in translations if item.language == code] for code in codes}
    vectors |= extract_vectors(encoder, sampler, bibles).vectors
    card = Card(
        title=f"Language vectors for {len(codes)} languages",
        summary=SUMMARY.format(version=FORMAT_VERSION, verses=verses, training=training),
        licence="other",
        library="hf-crosslingual",
        languages=codes,
        sources=bible_sources(translations),
        intended_use="Predicting typological features and comparing languages. `langvec reproduce` scores them.",
        limits="They come from Bibles, mostly one a language, and reflect its spelling and its translators' style. "
        "They hold none of the text. Vectors of two models cannot be compared.",
        usage=USAGE,
    )
    with atomic_directory(folder) as partial:
        for kind in vectors.keys() - {"mtboth"}:
            save_vectors(partial / f"{kind}.npz", codes, vectors[kind].astype(np.float16))
        _save_trajectories(partial / figure.TRAJECTORIES_NAME, encoder, sampler, bibles)
        card.write(partial)
    return bibles
