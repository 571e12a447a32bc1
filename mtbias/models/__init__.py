"""Loading and running encoders, translators and generators."""
