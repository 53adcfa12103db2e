"""From normalized texts to tokens, one module a tokenizer."""
