"""What Vyas and Carpuat (2019) published, to print beside the measured figures, and the grids of their section 6.2."""

SYSTEMS = {
    "random": "Random",
    "translation": "Translation baseline",
    "stm": "STM",
    "no_distillation": "BiLexNet, no distillation",
    "no_attention": "BiLexNet, no attention",
    "full": "BiLexNet, full",
    "enlexnet": "EnLexNet (English pairs)",
}
LANGUAGES = {"hi": "Hindi", "zh": "Chinese"}

# Precision, recall and F1. For EnLexNet the paper gives only an F1 of "about 44".
TABLE_3 = {
    "hi": {
        "random": (22.9, 20.9, 21.4),
        "translation": (30.1, 26.3, 28.3),
        "stm": (32.0, 33.0, 29.0),
        "no_distillation": (34.9, 34.3, 32.2),
        "no_attention": (47.2, 42.9, 41.9),
        "full": (47.7, 44.2, 43.3),
        "enlexnet": (None, None, 44.0),
    },
    "zh": {
        "random": (22.9, 20.9, 21.4),
        "translation": (50.1, 32.8, 33.0),
        "stm": (20.0, 15.0, 16.0),
        "no_distillation": (41.7, 33.5, 32.6),
        "no_attention": (45.0, 40.8, 39.8),
        "full": (48.3, 41.6, 41.1),
        "enlexnet": (None, None, 44.0),
    },
}
# F1 of each relation, in the order of `RELATIONS`.
TABLE_4 = {"hi": (33, 47, 45, 33, 51), "zh": (30, 48, 58, 28, 29), "en": (31, 48, 48, 23, 53)}
PATHS = {"hi": {"share": 70.0, "with_path": 44.6, "without_path": 40.2}}
ATTENTION_EXAMPLES = (("drop", "fall"), ("autumn", "fall"), ("country", "uganda"))

GRIDS: dict[str, dict[str, tuple[float, ...]]] = {
    "full": {"loss.temperature": (1.0, 1.5, 2.0, 5.0), "loss.alpha": (0.75, 0.9)},
    "stm": {
        "model.specialized_size": (100, 200, 300, 500),
        "model.num_specializations": (3, 5, 7),
        "training.learning_rate": (0.0001, 0.0003),
    },
}
