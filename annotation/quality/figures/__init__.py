"""A study's statistics, a module for each kind. They need NumPy, so import them late."""
