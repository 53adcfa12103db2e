"""Uses of a finished matrix. None of this is imported by `bow vectorize`."""
