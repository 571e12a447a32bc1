"""The audit of Bengali translation in a study: its form, its items, and the study in which speakers check its set."""
