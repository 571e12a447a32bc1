"""Bundles: a phone's unsent records and recordings in one sealed file. docs/bundle-format.md describes it."""
