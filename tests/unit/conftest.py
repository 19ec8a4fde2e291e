import pytest

import nn


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "f").write_bytes(content.encode() if isinstance(content, str) else content)
        return nn.read_table(tmp_path / "f", **options)

    return read
