"""Ranking a study's items with mtbias, and learning from its labels as they arrive."""
