"""Language vectors: extracting them from a model, and storing them."""
