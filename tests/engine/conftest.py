import pytest


@pytest.fixture(scope="session", autouse=True)
def compiled_once(compiled):
    """Or each worker would compile for itself whichever kernels its tests call."""
