# 1 where a document has the term, however often.

weighting:
  scheme: binary
