"""The API for scripts. Its views call the same functions as the pages do."""
