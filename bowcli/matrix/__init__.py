"""From terms to a matrix: counting, selecting columns and weighting."""
