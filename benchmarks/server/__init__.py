"""Trials of a whole installation under load and faults, on loopback. Each takes `--database sqlite|postgres`."""
