# Short Korean reviews for `bow classify`: character 1-5-grams, present or absent.
# It needs no analyzer, and is not thrown by spacing or spelling. docs/korean.md has its accuracy.

tokenizer:
  type: char

ngrams:
  min: 1
  max: 5

weighting:
  scheme: binary
