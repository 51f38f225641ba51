"""Put models, language vectors, typology tables and Bibles on the Hub."""

import logging
import re
import shutil
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path

from hf_crosslingual.cards import Card, Source
from hf_crosslingual.downloads import resolve_model
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.hub import check_upload, push_folder
from hf_crosslingual.parquet import write_dataset
from hf_langvec.nmt.corpus.translations import EBIBLE_CREDIT, Translation, find_translations, split_english
from hf_langvec.texts.collections import CREDITS

logger = logging.getLogger(__name__)

_URIEL = Source("URIEL", "CC BY-SA 4.0", "https://github.com/antonisa/lang2vec", "Littell et al. (2017)")
_GLOTTOLOG = Source("Glottolog", "CC BY 4.0", "https://glottolog.org", "Hammarström, Forkel, Haspelmath and Bank")
_WALS = Source("WALS", "CC BY 4.0", "https://wals.info", "Dryer and Gensler (2013); the place of obliques")
_RELEASED = Source("The vectors of 2017", "CC BY-SA 4.0", _URIEL.url, "Malaviya, Neubig and Littell (2017)")
_COPYRIGHT = re.compile(r"©|\(c\)|copyright", re.IGNORECASE)
_OPEN_LICENCE = re.compile(r"public domain|cc0( [\d.]+)?|cc[ -]by([ -]nc)?([ -]sa)?([ -][\d.]+)?", re.IGNORECASE)


def push_to_hub(model: StrPath, repo_id: str, *, private: bool = False, token: str | None = None) -> str:
    """Upload a trained model with its tokenizers, code and card, but no checkpoint, and return its address."""
    check_upload(repo_id, token)

    from hf_crosslingual.modeling_companions import CARD, copy_this_code
    from hf_langvec.nmt.corpus.tokenization import load_tokenizer
    from hf_langvec.nmt.loading import load_saved_class

    folder = resolve_model(model)
    network = load_saved_class(folder)  # nobody could use an upload that does not load here
    load_tokenizer(folder)
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(
            folder,
            Path(scratch, "model"),
            ignore=shutil.ignore_patterns("checkpoint-*", "snapshots"),
            copy_function=shutil.copyfile,
        )
        # The folder's own code may be old or, as in the shipped model and any copy of it, only point to this package.
        for source in Path(__file__).parent.glob("*_langvec*.py"):
            shutil.copyfile(source, copy / source.name)
        copy_this_code(copy)
        if not (copy / CARD).is_file():
            (copy / CARD).write_bytes(network.card_of_copy(repo_id).encode())
        return push_folder(copy, repo_id, private=private, token=token)


def export_vectors(
    output: StrPath, vectors: StrPath | None = None, licence: str = "unknown", overwrite: bool = False
) -> Path:
    """Write an .npz file of vectors as Parquet or, without one, each shipped kind as a configuration."""
    from datasets import Dataset

    from hf_langvec.lookup.frames import vector_frames
    from hf_langvec.vector_files import load_vectors

    if vectors is None:
        tables = {kind: Dataset.from_pandas(frame) for kind, frame in vector_frames().items()}
    else:
        codes, matrix = load_vectors(Path(vectors))
        tables = {"default": Dataset.from_dict({"language": codes.tolist(), "vector": matrix})}
    card = Card(
        title="Language vectors",
        summary=f"The columns are `language` (ISO 639-3) and `vector`. Configurations: {', '.join(tables)}."
        + " A `fitted` vector's `support` says whether its texts were long enough to show grammar." * (vectors is None),
        licence="other" if vectors is None else licence,
        languages=sorted({code for table in tables.values() for code in table["language"]}),
        sources=[EBIBLE_CREDIT, *CREDITS.values(), _RELEASED] if vectors is None else [],
        usage="`load_dataset(REPOSITORY, CONFIGURATION, split='train')`",
        intended_use="Comparing languages, and predicting their typological features.",
        limits="A learned vector reflects the text that it came from, with its spelling and its translators' style. "
        "`langvec evaluate` measures how much typology it holds.",
    )
    return write_dataset({name: {"train": table} for name, table in tables.items()}, card, output, overwrite)


def export_typology(output: StrPath, overwrite: bool = False) -> Path:
    """Write the shipped tables of languages and of documented and predicted features as Parquet."""
    from datasets import Dataset

    from hf_langvec.lookup.frames import table_frames

    card = Card(
        title="Typological features, documented and predicted",
        summary="One row a language. `languages` holds names, families and places, `documented` holds URIEL's "
        "values, and `filled` adds a predicted probability wherever those are missing, except for sign "
        "languages and codes such as `und`.",
        licence="cc-by-sa-4.0",
        languages=["multilingual"],
        sources=[_URIEL, _WALS, _GLOTTOLOG, EBIBLE_CREDIT],
        usage="`load_dataset(REPOSITORY, 'filled', split='train')`",
        intended_use="Choosing transfer languages, and giving models features of little-described languages.",
        limits="Predicted values are estimates. Never evaluate on them, or cite them as facts about a language.",
    )
    tables = {name: {"train": Dataset.from_pandas(frame)} for name, frame in table_frames().items()}
    return write_dataset(tables, card, output, overwrite)


def _terms(translation: Translation) -> str:
    licence = translation.licence.strip()
    if re.match("public domain|cc0", licence, re.IGNORECASE) and _COPYRIGHT.search(translation.copyright_holder):
        return f"{licence}, but also marked {translation.copyright_holder}"
    return licence


def may_be_shared(translation: Translation) -> bool:
    """Whether the licence allows sharing an altered text, which a normalised and re-aligned one is."""
    return bool(_OPEN_LICENCE.fullmatch(_terms(translation)))


def export_bibles(
    output: StrPath, data_dir: StrPath | None = None, languages: Collection[str] | None = None, overwrite: bool = False
) -> Path:
    """Write the Bibles that may be shared as Parquet, one configuration a language. The card lists the others."""
    from hf_langvec.nmt.corpus.builder import load_bible_dataset

    folder = None if data_dir is None else Path(data_dir)
    english, translations = split_english(find_translations(folder, languages), languages=languages)
    shared = [translation for translation in translations if may_be_shared(translation)]
    left_out = [translation for translation in translations if not may_be_shared(translation)]
    if not shared or not may_be_shared(english):
        refused = english if shared else left_out[0]
        raise InputError(
            f"Nothing may be shared: the licence of {refused.name} is {_terms(refused)}. A licence must allow "
            "redistribution and changes, and stand in licences.tsv (columns file and licence) beside the Bibles."
        )
    if left_out:
        names = ", ".join(translation.name for translation in left_out)
        logger.warning("Left out for their licences, and listed on the card: %s", names)
    codes = sorted({translation.language for translation in shared})
    configs = {code: load_bible_dataset(shared, english, languages=[code]) for code in codes}
    return write_dataset(configs, _bible_card([english, *shared], left_out), output, overwrite)


def _bible_card(shared: Sequence[Translation], left_out: Sequence[Translation]) -> Card:
    limits = "The text is put in NFC, and verses that either side lacks are dropped."
    if left_out:
        limits += (
            "\n\nLeft out, because their licences are unknown, contradictory, or forbid redistribution or changes:\n"
        )
        limits += "".join(f"\n- {item.name} ({item.language}): {_terms(item)}" for item in left_out)
    return Card(
        title="Bibles aligned with English",
        summary="One configuration a language, and one row a verse. A verse is in the same split in every language.",
        licence="other",
        languages=sorted({item.language for item in shared}),
        sources=[Source(f"{item.name} ({item.language})", item.licence, "", item.copyright_holder) for item in shared],
        usage=f"`load_dataset(REPOSITORY, '{shared[1].language}')`",
        intended_use="Training many-to-English translation models, and comparing languages on the same content.",
        limits=limits,
        metadata={"task_categories": ["translation"]},
    )
