"""The one way in which a table is written, whatever made it."""
