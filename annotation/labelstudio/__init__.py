"""Label Studio, for experts at desks: a study goes there as a project, and its annotations come back as answers."""
