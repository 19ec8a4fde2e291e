import pytest
from hypothesis import settings

from nn.lab.engine.jobs import DATA_DIRS
from nn.site.runtime import runtime

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _mnist_at_hand():
    DATA_DIRS.append(runtime() / "extras")
