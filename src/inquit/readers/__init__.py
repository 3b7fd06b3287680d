"""Files in, text and structure out."""
