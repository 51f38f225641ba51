"""The `lexnet` recipe's encoder reads only English, so pairs in other languages get LaBSE."""

import logging
from collections.abc import Iterable

import wordfreq

from hf_crosslingual.options import option
from hf_lexrel.data.pairs import Pair
from hf_lexrel.encoders import LABSE, LABSE_REVISION
from hf_lexrel.lexicon.senses import load_wordnets
from hf_lexrel.training.recipe import load_recipe
from hf_lexrel.training.word_pair.recipe import WordPairRecipe
from hf_lexrel.training.word_pair.task import Task

logger = logging.getLogger(__name__)

ENGLISH_RECIPE = "lexnet"
LEAST_ENGLISH = 0.9  # the share of the words
COMMON_IN_ENGLISH = 3.0  # a Zipf frequency. Below it, the English list holds foreign words too.


def english_share(pairs: Iterable[Pair]) -> float:
    """Of the distinct words. WordNet knows the rare ones, and the frequency list knows `the` and new ones."""
    terms = {term for pair in pairs for term in (pair.x, pair.y, *pair.candidates)}
    words = {word for term in terms for word in wordfreq.tokenize(term.replace("_", " "), "en") if word.isalpha()}
    rare = (word for word in words if wordfreq.zipf_frequency(word, "en") < COMMON_IN_ENGLISH)
    return 1 - sum(not load_wordnets().senses(word, "en") for word in rare) / max(1, len(words))


def with_an_encoder_for(task: Task, recipe: WordPairRecipe) -> WordPairRecipe:
    """An encoder or vectors that the user named are kept."""
    if recipe.origin.packaged != ENGLISH_RECIPE or "vectors.encoder" in recipe.origin.given:
        return recipe
    if recipe.vectors != WordPairRecipe.from_dict(load_recipe(ENGLISH_RECIPE)).vectors:
        return recipe
    if (share := english_share([*task.train, *task.validation])) >= LEAST_ENGLISH:
        return recipe
    logger.info(f"The encoder is LaBSE, since only {share:.0%} of the words are English. See {option('encoder')}.")
    return recipe.updated(vectors={"encoder": LABSE, "revision": LABSE_REVISION})
