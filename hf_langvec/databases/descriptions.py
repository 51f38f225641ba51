"""URIEL's feature names in plain words, and the headings under which a report lists them."""

import re

# For the features whose names `describe_feature` cannot turn into a sentence by rule.
_PHRASES = """
S_GENDER_MARK Nouns have gender or noun classes
S_SEX_MARK Gender is based on sex
S_DEFINITE_AFFIX Definiteness ("the") is marked by an affix
S_DEFINITE_WORD Definiteness ("the") is marked by a word
S_INDEFINITE_AFFIX Indefiniteness ("a") is marked by an affix
S_INDEFINITE_WORD Indefiniteness ("a") is marked by a word
S_POSSESSIVE_PREFIX A prefix on the noun shows its possessor
S_POSSESSIVE_SUFFIX A suffix on the noun shows its possessor
S_ADPOSITION_BEFORE_NOUN There are prepositions
S_ADPOSITION_AFTER_NOUN There are postpositions
S_DEMONSTRATIVE_PREFIX Demonstratives are prefixes
S_DEMONSTRATIVE_SUFFIX Demonstratives are suffixes
S_RELATIVE_BEFORE_NOUN The relative clause comes before the noun
S_RELATIVE_AFTER_NOUN The relative clause comes after the noun
S_RELATIVE_AROUND_NOUN The noun stands inside its relative clause
S_NOMINATIVE_VS_ACCUSATIVE_MARK Marking follows a nominative-accusative pattern
S_ERGATIVE_VS_ABSOLUTIVE_MARK Marking follows an ergative-absolutive pattern
S_NEGATIVE_PREFIX Negation is a prefix
S_NEGATIVE_SUFFIX Negation is a suffix
S_NEGATIVE_AFFIX Negation is an affix
S_NEGATIVE_WORD Negation is a separate word
S_NEGATIVE_WORD_INITIAL The negative word opens the clause
S_NEGATIVE_WORD_FINAL The negative word ends the clause
S_NEGATIVE_WORD_ADJACENT_BEFORE_VERB The negative word comes right before the verb
S_NEGATIVE_WORD_ADJACENT_AFTER_VERB The negative word comes right after the verb
S_PLURAL_PREFIX The plural is a prefix
S_PLURAL_SUFFIX The plural is a suffix
S_PLURAL_WORD The plural is a separate word
S_OBJECT_HEADMARK The object is marked on the verb
S_OBJECT_DEPMARK A case or an adposition tells the object from the subject
S_POSSESSIVE_HEADMARK Possession is marked on the possessed noun
S_POSSESSIVE_DEPMARK Possession is marked on the possessor
S_TEND_HEADMARK Relations tend to be marked on the head
S_TEND_DEPMARK Relations tend to be marked on the dependent
S_TEND_PREFIX Inflection tends to use prefixes
S_TEND_SUFFIX Inflection tends to use suffixes
S_ANY_REDUP There is productive reduplication
S_CASE_PREFIX Case is marked by prefixes
S_CASE_SUFFIX Case is marked by suffixes
S_CASE_PROCLITIC Case is marked by proclitics
S_CASE_ENCLITIC Case is marked by enclitics
S_CASE_MARK Nouns are marked for case
S_COMITATIVE_VS_INSTRUMENTAL_MARK "Together with" and "by means of" are marked differently
S_NUMCLASS_MARK There are numeral classifiers
S_ADJECTIVE_WITHOUT_NOUN An adjective can stand without a noun
S_PERFECTIVE_VS_IMPERFECTIVE_MARK Perfective and imperfective aspect are distinguished
S_PAST_VS_PRESENT_MARK Past and present tense are distinguished
S_FUTURE_AFFIX The future is marked by an affix
S_TAM_PREFIX Tense and aspect are prefixes
S_TAM_SUFFIX Tense and aspect are suffixes
S_POLARQ_MARK_INITIAL The marker of a yes-no question comes first
S_POLARQ_MARK_FINAL The marker of a yes-no question comes last
S_POLARQ_MARK_SECOND The marker of a yes-no question comes second
S_POLARQ_WORD Yes-no questions are marked by a particle
S_POLARQ_AFFIX Yes-no questions are marked on the verb
S_SUBORDINATOR_SUFFIX Subordinate clauses are marked by a suffix
S_PROSUBJECT_WORD Pronoun subjects are separate words
S_PROSUBJECT_AFFIX Pronoun subjects are affixes on the verb
S_PROSUBJECT_CLITIC Pronoun subjects are clitics
S_ANY_AGREEMENT_ON_ADJECTIVES Adjectives agree with their noun
P_VOICE Voicing distinguishes consonants
P_VOICED_PLOSIVES Voicing distinguishes plosives
P_VOICED_FRICATIVES Voicing distinguishes fricatives
P_LATERAL_L There is a plain /l/
P_TH There are "th" sounds
P_TONE There is tone
P_VELAR_NASAL There is a velar nasal (ŋ)
P_VELAR_NASAL_INITIAL The velar nasal (ŋ) can begin a word
P_COMPLEX_ONSETS Syllables can begin with several consonants
P_CODAS Syllables can end in a consonant
P_COMPLEX_CODAS Syllables can end in several consonants
INV_APICICAL_LAMIMANL Apical and laminal consonants contrast
INV_VELAR_UVULAR Velar and uvular consonants contrast
INV_NASAL_MINUS_NASAL Nasal and oral vowels contrast
INV_TENSE_MINUS_TENSE Tense and lax vowels contrast
INV_ROUND_MINUS_ROUND Rounded and unrounded vowels contrast
INV_HI_MINUS_HI High and non-high vowels contrast
INV_LO_MINUS_LO Low and non-low vowels contrast
INV_CONS_ASP There are aspirated consonants
INV_OBS_VD_VLESS Voiced and voiceless obstruents contrast
INV_CONT_VD_VLESS Voiced and voiceless continuants contrast
INV_SON_VD_VLESS Voiced and voiceless sonorants contrast
INV_VOW_VD_VLESS Voiced and voiceless vowels contrast
"""
_DESCRIPTIONS = dict(line.split(" ", 1) for line in _PHRASES.strip().split("\n"))
ROLES = {"S": "subject", "V": "verb", "O": "object", "X": "oblique"}
_ABBREVIATIONS = {"lab": "labial", "obs": "obstruent", "phar": "pharyngeal or", "with": "released as a", "manner": ""}
_RESPELLINGS = {
    "open open mid": "near-open",
    "close close mid high": "near-close",
    "open mid": "open-mid",
    "close mid": "close-mid",
    "front round ": "front rounded ",
    "labial velar": "labial-velar",
    "labial palatal": "labial-palatal",
    "labio velar": "labial-velar",
    "non low": "non-low",
    "demonstrative word": "demonstrative",
    "subordinator word": "subordinator",
    "complementizer word": "complementizer",
    "article word": "article",
}

# The first pattern that a feature's name matches gives its heading.
SECTIONS = {
    "Order in the clause": r"S_([SVOX]{3}$|SUBJECT_|OBJECT_(AFTER|BEFORE)|OBLIQUE|NEGATIVE_WORD_|SUBORD.*_W|COMPL)",
    "Order in the noun phrase": r"S_(ADPOSITION|POSSESSOR|ADJECTIVE_[AB]|DEMONSTR|NUMERAL|RELATIVE|DEGREE|ARTICLE)",
    "Word structure and marking": r"S_",
    "Phonology": r"P_",
    "Sound inventory": r"INV_",
}


def section(feature: str) -> str:
    return next(title for title, pattern in SECTIONS.items() if re.match(pattern, feature))


def describe_feature(feature: str) -> str:
    """The statement whose probability is given, such as "The object comes before the verb"."""
    if feature in _DESCRIPTIONS:
        return _DESCRIPTIONS[feature]
    group, _, name = feature.partition("_")
    words = " ".join(filter(None, (_ABBREVIATIONS.get(word, word) for word in name.lower().split("_"))))
    words = re.sub("|".join(_RESPELLINGS), lambda match: _RESPELLINGS[match[0]], words)
    if group == "S" and len(name) == 3:
        return "A usual order is " + ", ".join(ROLES[letter] for letter in name)
    if group == "S":
        return "The " + re.sub(" (before|after) ", r" comes \1 the ", words)
    if group == "P":
        return f"There are {words}"
    if count := re.fullmatch(r"vow(?:el)? (\d+)( more)?", words):
        return f"The number of vowels is {count[1]}{' or more' if count[2] else ''}"
    if words.startswith("place "):
        return f"There are {words.removeprefix('place ')} sounds"
    return f"There is {'an' if words[0] in 'aeio' else 'a'} {words}"
