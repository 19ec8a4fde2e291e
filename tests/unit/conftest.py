import pytest

import nn
from nn.lab.engine.jobs import DATA_DIRS
from nn.site.extras import write_mnist


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "f").write_bytes(content.encode() if isinstance(content, str) else content)
        return nn.read_table(tmp_path / "f", **options)

    return read


@pytest.fixture(scope="session")
def mnist(tmp_path_factory):
    """The one built-in dataset that is not in the repository."""
    DATA_DIRS.append(tmp_path_factory.mktemp("mnist"))
    write_mnist(DATA_DIRS[-1] / "mnist.npz")
