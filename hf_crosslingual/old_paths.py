"""Keep the module paths of earlier releases importing. A module is loaded only when its old path is asked for."""

import importlib
import importlib.abc
import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# An old path, and where its code is now. A package's modules follow it, unless they have a line of their own.
MOVED = {
    "hf_langvec.bibles": "hf_langvec.texts.bibles",
    "hf_langvec.corpus": "hf_langvec.nmt.corpus",
    "hf_langvec.loading": "hf_langvec.nmt.loading",
    "hf_langvec.lookup.console": "hf_langvec.commands.console",
    "hf_langvec.lookup.filling": "hf_langvec.typology.filling",
    "hf_langvec.lookup.filling.__main__": "hf_langvec.rebuild.filling.__main__",
    "hf_langvec.lookup.filling.measure": "hf_langvec.rebuild.filling.measure",
    "hf_langvec.lookup.filling.text": "hf_langvec.rebuild.filling.text",
    "hf_langvec.lookup.language_lists": "hf_langvec.commands.language_lists",
    "hf_langvec.lookup.rebuild": "hf_langvec.rebuild.tables",
    "hf_langvec.profile.alignment": "hf_langvec.profile.linking.alignment",
    "hf_langvec.profile.arrays": "hf_langvec.profile.ragged",
    "hf_langvec.profile.building": "hf_langvec.rebuild.profile",
    "hf_langvec.profile.contrasts": "hf_langvec.profile.signals.contrasts",
    "hf_langvec.profile.english_data": "hf_langvec.profile.english.data",
    "hf_langvec.profile.experts": "hf_langvec.profile.predictor.experts",
    "hf_langvec.profile.findings": "hf_langvec.profile.evidence.linked_orders",
    "hf_langvec.profile.kernels": "hf_langvec.profile.predictor.kernels",
    "hf_langvec.profile.markers": "hf_langvec.profile.signals.markers",
    "hf_langvec.profile.model": "hf_langvec.profile.predictor.model",
    "hf_langvec.profile.ngrams": "hf_langvec.profile.linking.ngrams",
    "hf_langvec.profile.pairs": "hf_langvec.texts.sentence_pairs",
    "hf_langvec.profile.parallel": "hf_langvec.profile.linking.linked_text",
    "hf_langvec.profile.relations": "hf_langvec.profile.english.grammar",
    "hf_langvec.profile.relatives": "hf_langvec.profile.predictor.neighbour_opinions",
    "hf_langvec.profile.shifts": "hf_langvec.profile.linking.shifts",
    "hf_langvec.profile.spelling": "hf_langvec.profile.signals.spelling",
    "hf_langvec.profile.stacking": "hf_langvec.profile.predictor.stacking",
    "hf_langvec.profile.tagger": "hf_langvec.profile.english.tagger",
    "hf_langvec.profile.topics": "hf_langvec.profile.predictor.topics",
    "hf_langvec.profile.translation": "hf_langvec.profile.linking.foreign_text",
    "hf_langvec.profile.word_order": "hf_langvec.profile.signals.word_order",
    "hf_langvec.training": "hf_langvec.nmt.training",
    "hf_langvec.training.checkpoints": "hf_langvec.nmt.training.snapshots",
    "hf_langvec.translation": "hf_langvec.nmt",
    "hf_langvec.translation.scoring": "hf_langvec.nmt.translation_scores",
    "hf_langvec.vectors": "hf_langvec.nmt.extraction",
    "hf_langvec.vectors.extraction": "hf_langvec.nmt.extraction.vectors",
    "hf_langvec.vectors.store": "hf_langvec.typology.vector_files",
    "hf_lexrel.cross_encoder": "hf_lexrel.training.cross_encoder",
    "hf_lexrel.cross_encoder.calibration": "hf_lexrel.evaluation.calibration",
    "hf_lexrel.cross_encoder.corrupted": "hf_lexrel.evaluation.corrupted",
    "hf_lexrel.cross_encoder.examples": "hf_lexrel.evaluation.examples",
    "hf_lexrel.cross_encoder.lexicon": "hf_lexrel.evaluation.word_pool",
    "hf_lexrel.cross_encoder.reserved": "hf_lexrel.evaluation.reserved",
    "hf_lexrel.cross_encoder.training": "hf_lexrel.training.cross_encoder.run",
    "hf_lexrel.cross_encoder.wordnet_pairs": "hf_lexrel.evaluation.wordnet_pairs",
    "hf_lexrel.data.tbx": "hf_lexrel.data.termbases.tbx",
    "hf_lexrel.training.bags": "hf_lexrel.paths.bags",
    "hf_lexrel.training.batches": "hf_lexrel.training.word_pair.batches",
    "hf_lexrel.training.fitting": "hf_lexrel.training.word_pair.fitting",
    "hf_lexrel.training.task": "hf_lexrel.training.word_pair.task",
    "hf_lexrel.training.translations": "hf_lexrel.training.word_pair.translations",
    "hf_lexrel.training.vectors": "hf_lexrel.training.word_pair.vectors",
}


def _new_path(old: str) -> str | None:
    package, _, module = old.rpartition(".")
    return MOVED.get(old) or (f"{MOVED[package]}.{module}" if package in MOVED else None)


class _OldPaths(importlib.abc.MetaPathFinder, importlib.abc.InspectLoader):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = importlib.util.find_spec(new) if (new := _new_path(name)) else None
        return spec and ModuleSpec(name, self, is_package=spec.submodule_search_locations is not None)

    def exec_module(self, module: ModuleType) -> None:
        new = importlib.import_module(str(_new_path(module.__name__)))
        if hasattr(module, "__path__"):  # a package keeps its old name, under which its modules are looked up
            vars(module).update({name: value for name, value in vars(new).items() if not name.startswith("_")})
            vars(module)["__getattr__"] = with_old_paths(module.__name__, new.__getattribute__)
        else:
            sys.modules[module.__name__] = new

    def get_source(self, name: str) -> str:
        """What `python -m` runs for an old path."""
        return f"from {_new_path(name)} import main\nraise SystemExit(main())"


def with_old_paths(package: str, lookup: Callable[[str], Any]) -> Callable[[str], Any]:
    """Extend a package's `__getattr__`, so that `hf_langvec.bibles.read_bible` works as an expression too."""

    def find(name: str) -> Any:
        new = _new_path(f"{package}.{name}")
        return importlib.import_module(f"{package}.{name}") if new and importlib.util.find_spec(new) else lookup(name)

    return find


# First, or the folder that git leaves behind for an old package's __pycache__ would be imported in its place.
sys.meta_path.insert(0, _OldPaths())
