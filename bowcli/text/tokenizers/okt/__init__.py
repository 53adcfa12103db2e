"""Okt, the analyzer in konlpy, with its search for the best parse done on arrays.

Okt is open-korean-text, by Will Hohyon Ryu and others. Its words, grammar and weights are read from konlpy's
JVM. docs/architecture.md follows a word through the modules here.
"""
