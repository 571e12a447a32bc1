"""Frozen, numbered datasets that hold only what people agreed to publish."""
