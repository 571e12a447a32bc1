"""Auditing a translation system between Bengali and English, on a set that comes with mtbias."""
