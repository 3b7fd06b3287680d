from corrections.conftest import book, folder

__all__ = ["book", "folder"]
