"""Link the words of a translation to the English words that they translate."""
