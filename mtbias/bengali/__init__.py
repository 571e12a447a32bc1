"""Scorers and sourcing methods for gender bias in Bengali text."""
