# Korean morphemes from MeCab. Needs the mecab extra, and no Java.

tokenizer:
  type: mecab
  lemmatize: false          # true: 갔 becomes 가다
  pos: null                 # such as [noun, verb, adjective], or tags such as [NNG, NNP]
  keep_punctuation: false

stopwords:
  # builtin: [korean]       # drops particles and endings, and keeps negations
