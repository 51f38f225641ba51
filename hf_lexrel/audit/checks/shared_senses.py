"""Ask the lexicon whether two words translate each other."""

from hf_crosslingual.languages import base_language
from hf_lexrel.lexicon.senses import SOUND, load_lexicon


def shared_senses(x: str, y: str, languages: tuple[str, str], least_trust: float = SOUND) -> set[str]:
    """The ids of the synsets that both have. Each ends in the letter of its part of speech."""
    lexicon = load_lexicon().as_spelt
    x_language, y_language = map(base_language, languages)
    if not {x_language, y_language} <= set(lexicon.languages):
        return set()
    own = {sense.synset for sense in lexicon.senses(x, x_language)}
    return own & {sense.synset for sense in lexicon.senses(y, y_language) if sense.trust >= least_trust}
