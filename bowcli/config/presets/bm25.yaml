# BM25 in Lucene's form, for `bow search`.
# For English, add: --stopwords english --set tokenizer.stem=english

weighting:
  scheme: bm25
  k1: 1.5               # higher: repeats of a term go on adding weight
  b: 0.75               # 0 ignores a document's length, 1 corrects for it in full
