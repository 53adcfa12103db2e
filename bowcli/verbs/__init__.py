"""One module a command: texts or vectors in, and vectors or tables out. They are the Python API."""
