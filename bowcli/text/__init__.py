"""From texts to terms. chain.py lists the steps, in the order that text meets them."""
