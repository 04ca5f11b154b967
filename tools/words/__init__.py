"""What tools/build_word_lists.py builds from: each language's source, and corrections to it."""
