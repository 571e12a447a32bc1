"""Mending items in a running study: editing, redacting, retiring, gold, and asking more people."""
