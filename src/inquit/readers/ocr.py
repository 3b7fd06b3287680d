from inquit.readers.draft import Draft


def is_paged(text: str) -> bool:
    return False


def restore(text: str) -> Draft:
    raise NotImplementedError
