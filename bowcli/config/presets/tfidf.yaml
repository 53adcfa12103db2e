# TF-IDF: terms that few documents have weigh more.

weighting:
  scheme: tfidf
  tf: raw               # raw | log (1 + ln tf) | binary
  idf: smooth           # smooth ln((1+N)/(1+df))+1 | plus-one ln(N/df)+1 | textbook ln(N/df)
  norm: l2              # l2 | l1 | none
