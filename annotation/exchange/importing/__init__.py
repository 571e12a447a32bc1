"""Items from a file: mapping its columns, adding its rows all or not at all, and undoing that."""
