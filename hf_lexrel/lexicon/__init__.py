"""The shipped wordnets: words, their senses, the links between senses, and what these say of a pair. No torch."""
