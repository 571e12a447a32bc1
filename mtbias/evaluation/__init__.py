"""Gender accuracy of machine translation."""
