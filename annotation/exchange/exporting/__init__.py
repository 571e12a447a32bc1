"""Items or answers as a file, streamed."""
