"""The six published ways to find biased text."""
