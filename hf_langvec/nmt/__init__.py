"""The translation model and the language model at work: corpus, batches, decoding, extraction and training."""
