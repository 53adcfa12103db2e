# Korean morphemes from Kiwi. Needs the kiwi extra, and no Java.

tokenizer:
  type: kiwi
  lemmatize: false          # true: 읽 becomes 읽다
  fix_spelling: false       # true: Kiwi's basic typo correction
  pos: null                 # such as [noun, verb, adjective], or tags such as [NNG, NNP]
  keep_punctuation: false
  user_words: null          # a file of nouns to keep whole, one a line

stopwords:
  # builtin: [korean]       # drops particles and endings, and keeps negations
