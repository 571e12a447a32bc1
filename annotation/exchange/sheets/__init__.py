"""Answers from a file, such as paper sheets that someone has typed up."""
