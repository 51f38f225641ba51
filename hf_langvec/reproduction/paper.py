"""The figures that Malaviya, Neubig and Littell (2017) print."""

ROW_NAMES = {
    "none": "None",
    "lmvec": "LMVec",
    "mtvec": "MTVec",
    "mtcell": "MTCell",
    "mtboth": "MTBoth",
    "mtcell-final": "Final cell states",
    "mthidden": "Mean hidden states",
    "released": "Released in 2017",
}

# Syntax, phonology and inventory, each without and with neighbours.
TABLE_1 = {
    "none": (69.91, 83.07, 77.92, 86.59, 85.17, 90.68),
    "lmvec": (71.32, 82.94, 80.80, 86.74, 87.51, 89.94),
    "mtvec": (74.90, 83.31, 82.41, 87.64, 89.62, 90.94),
    "mtcell": (75.91, 85.14, 84.33, 88.80, 90.01, 90.85),
    "mtboth": (77.11, 86.33, 85.77, 89.04, 90.06, 91.03),
}

# None and MTBoth, without neighbours, under URIEL's names for the features.
TABLE_2 = {
    "S_NUMERAL_AFTER_NOUN": (37.40, 81.26),
    "S_NUMERAL_BEFORE_NOUN": (46.49, 83.22),
    "S_POSSESSOR_AFTER_NOUN": (42.05, 75.60),
    "S_OBJECT_BEFORE_VERB": (50.97, 80.89),
    "S_ADPOSITION_AFTER_NOUN": (52.41, 79.10),
    "P_UVULAR_CONTINUANTS": (77.57, 97.37),
    "P_LATERALS": (67.30, 86.48),
    "P_LATERAL_L": (64.05, 78.16),
    "P_LABIAL_VELARS": (82.16, 95.93),
    "P_VELAR_NASAL_INITIAL": (72.14, 85.82),
    "INV_VELAR_NASAL": (39.89, 62.08),
    "INV_ALVEOLAR_LATERAL_APPROXIMANT": (60.92, 79.32),
    "INV_ALVEOLAR_NASAL": (81.49, 92.98),
    "INV_VOICED_LABIODENTAL_FRICATIVE": (65.75, 77.10),
    "INV_VOICELESS_PALATAL_FRICATIVE": (82.41, 93.66),
}

# Whether MTBoth with neighbours beats the neighbours alone at p = 0.05.
SIGNIFICANT = {"syntax": True, "phonology": False, "inventory": True}
