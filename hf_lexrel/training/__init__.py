"""Train relation models from recipes."""
