"""The output folder: writing it so that no failure loses anything, and reading it back."""
