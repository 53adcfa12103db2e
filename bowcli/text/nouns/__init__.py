"""Whole Korean nouns, from the pieces that any of the three analyzers gives."""
