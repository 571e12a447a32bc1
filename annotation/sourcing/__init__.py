"""Finding text for a study by the published methods, and what an admin allows them to use."""
