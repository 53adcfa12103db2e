# One config serves vectorize --counts-only, merge, dedupe, transform and classify.

tokenizer:
  stem: english

stopwords:
  builtin: [english]

vocabulary:
  max_df: 90%
