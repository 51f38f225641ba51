"""The settings that the classifiers over frozen word vectors share."""

from huggingface_hub.dataclasses import strict

from .configuration_relation import RelationConfig


@strict
class WordPairConfig(RelationConfig):
    """Word vectors come from the encoder `word_encoder`, or else from a table that is saved with the model.

    `word_norm` is the length that every word vector is scaled to; `None` leaves the vectors as they are.
    `table_size` and `table_words_bytes` are the shapes of the saved table, and are set by the model.
    """

    word_encoder: str | None = None
    word_encoder_revision: str | None = None
    word_dim: int = 300
    word_norm: float | int | None = None
    table_size: int = 0
    table_words_bytes: int = 0
    dropout: float | int = 0.1
    initializer_range: float = 0.1
