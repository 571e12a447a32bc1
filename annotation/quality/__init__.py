"""What a study has found and how far it can be trusted: items, labels, yield, agreement and adjudication."""
