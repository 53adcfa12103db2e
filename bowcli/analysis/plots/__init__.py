"""Pictures. charts.py says what each shows, and drawing.py turns one into a file."""
