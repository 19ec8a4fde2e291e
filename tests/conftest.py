import gc

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or each full collection would walk through all that the tests have imported."""
    gc.freeze()
    gc.set_threshold(50_000)
