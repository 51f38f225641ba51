"""One module for each `lexrel` command. They parse arguments, call the library and print."""
