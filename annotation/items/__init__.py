"""Adding items to a study, whatever found them."""
