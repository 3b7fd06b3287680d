import pytest
from places.sample import sample_book


@pytest.fixture(scope="session")
def book():
    return sample_book()
