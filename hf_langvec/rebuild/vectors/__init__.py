"""Build a model's space of fitted vectors, and the table of all languages that have a text."""
