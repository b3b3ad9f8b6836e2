import pytest

from render.common import noto
from tests.render.drawn_words import forget_drawings, without_noto


@pytest.fixture
def no_noto():
    with without_noto():
        yield


@pytest.fixture
def with_noto():
    if advice := noto.advice():
        pytest.skip(advice)
    forget_drawings()
