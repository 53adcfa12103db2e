"""Kiwi, through kiwipiepy. It runs its own threads."""
