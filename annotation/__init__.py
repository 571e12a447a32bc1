"""Everything about studies, whoever answers and wherever."""
