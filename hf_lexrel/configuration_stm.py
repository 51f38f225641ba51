"""The settings of the Specialization Tensor Model."""

from huggingface_hub.dataclasses import strict

from .configuration_word_pair import WordPairConfig


@strict
class StmConfig(WordPairConfig):
    """`num_specializations` is the paper's K, and `specialized_size` the width of each specialised vector."""

    model_type = "lexrel-stm"

    num_specializations: int = 5
    specialized_size: int = 100
