import pytest
from known_answers import CHECKS


@pytest.mark.parametrize("name", CHECKS)
def test_known_answer(name):
    CHECKS[name]()
