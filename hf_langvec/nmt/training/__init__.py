"""Training the translation model and the language model from a recipe."""
