"""Jobs: rows that workers run in resumable steps (rule 5)."""
