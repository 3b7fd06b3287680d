"""Every word list and pattern of the English language, once. Nothing here reads a book."""
