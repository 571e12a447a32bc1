"""Studies of machine translation: judging systems' output, checking it with people, and building test sets."""
