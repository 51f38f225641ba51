"""The model that turns a text's signals into the probabilities of features."""
