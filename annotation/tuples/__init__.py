"""Grouping texts into the fours of best-worst questions and the twos of pair questions."""
