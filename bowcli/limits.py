"""Limits on input, all far above real use. docs/input.md states them to users."""

MIB = 1 << 20

DOCUMENT_BYTES = 256 * MIB
JSON_DEPTH = 100
NGRAM_LENGTH = 32
COOCCUR_WINDOW = 1000
CONFIG_BYTES = MIB
HASH_BUCKETS = 1 << 26
# Term ids are 32 bits wide, so that two of them make one 64-bit key.
DISTINCT_TERMS = (1 << 31) - 1
WORDS_IN_AN_ENTRY = 8
WORKBOOK_BYTES = 2048 * MIB  # unpacked
SHEET_ROWS = 1 << 20  # Excel's
# Pairs of terms that may share a document. Each takes about 30 bytes.
DOCUMENT_PAIRS = 200_000_000
