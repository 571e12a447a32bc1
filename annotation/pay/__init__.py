"""One ledger for remote and field work: what was earned, paid and is owed. Uthan moves no money."""
