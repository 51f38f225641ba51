"""The verses from which a language's vector is taken: the same ones in every Bible, so that content cancels out."""

import contextlib
import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from transformers import PreTrainedTokenizerFast

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.caches import cache_folder
from hf_crosslingual.downloads import content_hash
from hf_crosslingual.files import plain_suffix
from hf_crosslingual.options import option
from hf_crosslingual.tables import TableOptions
from hf_langvec.nmt.corpus.alignment import sample_order
from hf_langvec.nmt.corpus.prepared import Sentences
from hf_langvec.nmt.corpus.tokenization import UNKNOWN_ID, BulkEncoder
from hf_langvec.nmt.kinds import DEFAULT_VERSES, FITTED
from hf_langvec.nmt.text_groups import Text
from hf_langvec.texts.samples import read_sample

logger = logging.getLogger(__name__)

MAX_UNKNOWN_SHARE = 0.05


def warn_of_unknown_characters(sentences: Sentences, name: object) -> None:
    if (share := np.mean(sentences.ids == UNKNOWN_ID)) > MAX_UNKNOWN_SHARE:
        message = "%s: %.0f%% of its tokens are characters that the model has not seen, so its vector says little."
        logger.warning(message, name, 100 * share)


def warn_of_content() -> None:
    logger.warning(
        "These vectors also reflect what the text says, so compare them only with those of the same text. "
        "The shipped ones are of the Gospels and Acts. For any other text, use %s.",
        option("kind", FITTED),
    )


class VerseSampler:
    """Tokenises a sample of each text. Reading costs more than the model does, so samples are cached by content."""

    def __init__(
        self,
        tokenizer: PreTrainedTokenizerFast,
        verses: int | None = DEFAULT_VERSES,
        encoding: str | None = None,
        format: str | None = None,
        options: TableOptions | None = None,
    ) -> None:
        """`verses` of None takes the whole text. `format` and `options` say how to read it, if it does not tell."""
        self.encode, self.verses, self.format = BulkEncoder(tokenizer), verses, format
        self.options = options or TableOptions(encoding)
        settings = f"{verses} {format} {self.options} {tokenizer.backend_tokenizer.to_str()}"
        self._key = hashlib.sha256(settings.encode()).hexdigest()

    def _read(self, text: Text) -> pa.ListArray:
        bible = read_sample(text, self.format, self.options)
        if isinstance(bible, list):  # sentences, which are taken from all over the text
            rows = np.random.default_rng(0).permutation(len(bible))[: self.verses]
            return self.encode([bible[row] for row in rows])
        lines = np.fromiter(bible.verses, int)
        # Joined verses come last: they are longer than the same verse in other Bibles.
        chosen = sorted(lines[sample_order(lines)].tolist(), key=bible.spans.__contains__)[: self.verses]
        return self.encode([bible.verses[line] for line in chosen])

    def _cached(self, path: Text) -> pa.ListArray:
        if not (isinstance(path, Path) and path.is_file()):  # a folder of books, or a text in memory
            return self._read(path)
        file = cache_folder("samples") / f"{self._key[:16]}-{content_hash([path])[:16]}{plain_suffix(path)}.arrow"
        # A missing or damaged file is written again.
        with contextlib.suppress(OSError, pa.ArrowInvalid), pa.memory_map(str(file)) as mapped:
            return pa.ipc.open_file(mapped).get_batch(0)["ids"]
        sample = pa.record_batch({"ids": self._read(path)})
        with atomic_file(file) as partial, pa.ipc.new_file(partial, sample.schema) as writer:
            writer.write_batch(sample)
        return sample["ids"]

    def __call__(self, paths: Sequence[Text], first: int | None = None) -> Sentences:
        """Return the sample of each of a language's texts, or only the `first` verses of each sample."""
        sentences = Sentences.from_arrow(pa.concat_arrays([self._cached(path)[:first] for path in paths]))
        warn_of_unknown_characters(sentences, paths[0] if isinstance(paths[0], Path) else "The text")
        return sentences
