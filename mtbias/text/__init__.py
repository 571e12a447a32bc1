"""Matching keys, words, and reading the files that people save."""
