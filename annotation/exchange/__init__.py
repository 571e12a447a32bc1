"""Data in and out: importing items and answers, exporting them, and freezing releases."""
