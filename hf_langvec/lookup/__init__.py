"""Look up the features, vectors and distances of any of URIEL's languages, without loading torch."""
