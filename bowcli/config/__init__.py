"""Each setting declared once, and the road from YAML, flags or a mapping to one frozen object."""
