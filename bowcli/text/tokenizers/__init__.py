"""From texts to tokens, one module a tokenizer."""
