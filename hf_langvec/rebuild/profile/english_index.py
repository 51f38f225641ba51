"""Make the English data from the World English Bible and a treebank."""

from collections import Counter

import numpy as np

from hf_langvec.profile.english.data import EnglishData
from hf_langvec.profile.english.grammar import Grammar
from hf_langvec.profile.english.tagger import COMMON_NOUNS, VERBS, Tag, Tagger
from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.linking.loanwords import NAME_CAPITAL_SHARE
from hf_langvec.profile.signals.word_order import neighbouring_pairs
from hf_langvec.texts.bibles import Bible
from hf_langvec.texts.bibles.references import LINE_COUNT, book_lines


def index_english(bible: Bible, tagger: Tagger, basic: int = 200, common: int = 300, pairs: int = 2000) -> EnglishData:
    """The word lists hold what is commonest in the Gospels and Acts, which nearly every translation begins with."""
    index = EnglishText.from_sentences((bible.verses.get(line, "") for line in range(LINE_COUNT)), tagger)
    text = index.select(np.array(book_lines("MAT", "ACT")))
    names = text.lemma_names[text.lemmas]
    capitalised = np.char.istitle(text.form_words)[text.tokens]
    is_name = np.bincount(text.lemmas, capitalised) > NAME_CAPITAL_SHARE * np.bincount(text.lemmas)
    is_content = text.has_tag(COMMON_NOUNS, VERBS, Tag.ADJECTIVE, Tag.NUMERAL) & ~is_name[text.lemmas]
    is_basic = is_content | text.has_tag(Tag.PRONOUN, Tag.NOT)

    def commonest(items: list, count: int) -> np.ndarray:
        return np.array([item for item, _ in Counter(items).most_common(count)])

    # Pairs with an article or an auxiliary would be empty in most languages.
    first, second = neighbouring_pairs(Grammar(text))
    telling = ~text.has_lemma("the a an be do have and of to")
    kept = telling[first] & telling[second] & (text.lemmas[first] != text.lemmas[second])
    word_pairs = commonest(list(zip(names[first[kept]].tolist(), names[second[kept]].tolist(), strict=True)), pairs)
    common_words = commonest(names[~text.has_tag(Tag.PUNCTUATION)].tolist(), common)
    return EnglishData(tagger, index, commonest(names[is_basic].tolist(), basic), common_words, word_pairs)
