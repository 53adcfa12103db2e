"""Token filters. Each takes tokens and gives tokens, and works on their table where it can."""
