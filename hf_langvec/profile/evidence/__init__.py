"""What a reader can check in the text: counted word orders, morphemes and letters, each with examples."""
