"""Taking out again what was added to a study, and the study itself."""
