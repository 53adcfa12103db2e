# Korean morphemes from Okt, as konlpy's Okt().morphs gives them. Needs Java.

tokenizer:
  type: okt
  lemmatize: false          # true: 갔다 becomes 가다 (konlpy's stem)
  fix_spelling: false       # true: 되나욬ㅋㅋ becomes 되나요ㅋㅋ (konlpy's norm)
  pos: null                 # such as [noun, verb, adjective]
  keep_punctuation: false
  user_words: null          # a file of words to keep whole, one a line

stopwords:
  # builtin: [korean]       # drops particles and endings, and keeps negations
