"""Who works in a study, in which role, and what they did there."""
