# The vocabulary and matrix of scikit-learn's TfidfVectorizer(), on any text.

normalize:
  unicode: none         # scikit-learn does not compose accents or Hangul

tokenizer:
  pattern: '(?u)\b\w\w+\b'

weighting:
  scheme: tfidf
