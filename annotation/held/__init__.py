"""Records that could not be accepted, and what a researcher can do about each (rule 3)."""
