# The vocabulary and matrix of scikit-learn's TfidfVectorizer(), on any text.

normalize:
  typography: false     # scikit-learn cuts words at soft hyphens, and not at ㆍ
  unicode: none         # scikit-learn does not compose accents or Hangul

tokenizer:
  pattern: '(?u)\b\w\w+\b'

weighting:
  scheme: tfidf
