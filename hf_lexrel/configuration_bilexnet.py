"""The settings of BiLexNet. The defaults are the sizes of Vyas and Carpuat (2019) and of their code."""

from huggingface_hub.dataclasses import strict

from .configuration_word_pair import WordPairConfig


@strict
class BiLexNetConfig(WordPairConfig):
    """Settings of `BiLexNetForRelationClassification`.

    Args:
        pair_features: Add x * y, |x - y| and the cosine to the paper's [x; y; paths].
        distillation: Keep an English teacher beside the classifier. Without one, the model is LexNET.
        attention: Attend over the candidate translations in training, instead of taking the first.
        attention_temperature: What the attention scores are divided by.
        lemma_size: Project the frozen vectors of a path's lemmas to this size; `None` feeds them as they are.
        max_paths: Average over at most this many of a pair's commonest paths; `None` takes all.
        pos_tags, dependency_labels, directions: The symbols seen in training. All others share one embedding.
        carried_paths_bytes: The size of the paths that are saved with the model. It is set by the model.
    """

    model_type = "bilexnet"

    hidden_size: int = 50
    pair_features: bool = False
    distillation: bool = True
    attention: bool = True
    attention_size: int = 50
    attention_temperature: float | int = 0.1
    label_size: int = 25
    path_size: int = 60
    path_layers: int = 2
    lemma_size: int | None = None
    pos_size: int = 4
    dependency_size: int = 5
    direction_size: int = 1
    max_paths: int | None = None
    pos_tags: list[str] | tuple[str, ...] = ()
    dependency_labels: list[str] | tuple[str, ...] = ()
    directions: list[str] | tuple[str, ...] = ()
    carried_paths_bytes: int = 0
