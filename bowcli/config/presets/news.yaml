# Korean news articles: cleaned, and whole nouns and Latin words of two or more characters.
# For the most accurate nouns, or without Java, add: --tokenizer kiwi

clean:
  remove: [html, urls, emails]
  # patterns: ['[가-힣]{3} 기자', '\[사진=.*?\]']    # your source's bylines and captions

tokenizer:
  type: okt
  pos: [noun, latin]    # latin is words such as AI and 5G
  min_length: 2
  user_words: null      # a file of names and phrases to keep whole. bow phrases suggests some.
  synonyms: null        # a file with lines such as: 코로나19, 코로나, covid-19

stopwords:
  builtin: [korean]
  # What articles say about themselves, and words that only date or link the news. The list is model-written.
  words: [
    무단 전재, 재배포 금지, 재배포, 무단 복제, 저작권자, 기자, 특파원, 연합뉴스, 뉴시스, 뉴스1,
    copyright, copyrights, all rights reserved,
    지난, 이날, 이번, 오전, 오후, 관련, 대해, 위해, 통해, 한편, 가운데,
  ]

ngrams:
  across_punctuation: false    # with --ngrams 1-2, a pair stays inside its clause
