"""One module for each `langvec` command. They parse arguments, call the library and print."""
