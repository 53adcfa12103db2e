# Word counts: the defaults, with the settings that people change most.
# Paths in a config are relative to the config file.

input:
  # unit: file          # one document in a text file: file | line | paragraph | sentence
  # text_field: text    # the text's field in JSON, CSV, TSV or Parquet

tokenizer:
  type: regex           # regex | whitespace | char | okt | kiwi | mecab

stopwords:
  # builtin: [english]  # english, korean or both
  # words: [said, mr]   # your own

ngrams:
  min: 1
  max: 1                # 2 adds pairs of words

vocabulary:
  min_df: 1             # drop terms in fewer documents: 5, or a share such as 0.1%
  max_df: 100%          # drop terms in more documents
  max_terms: null       # keep only the most frequent
  order: sorted         # sorted | first-seen | frequency

weighting:
  scheme: count         # count | binary | tfidf | bm25
