"""The language-model engines: each turns a book into questions, and the answers into tables."""
