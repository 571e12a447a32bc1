"""The pages of results, a module for each."""
