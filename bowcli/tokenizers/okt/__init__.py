"""Okt, the analyzer in konlpy. It looks at one word at a time, so each word is analyzed once, ever."""
