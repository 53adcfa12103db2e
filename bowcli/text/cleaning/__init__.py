"""Rules that change each whole text, before it is normalized. What one removes leaves a space."""
