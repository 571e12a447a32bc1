"""The report of a study, for a terminal or as one page to hand in."""
