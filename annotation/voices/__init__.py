"""Recording a study's wording and items, for participants who cannot read them."""
