import pytest

from tests.asking.support import Corpus, numbered


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    for name in ("KEY", "USER", "PASSWORD"):
        monkeypatch.delenv(f"AKN_ASK_{name}", raising=False)


@pytest.fixture
def corpus(tmp_path):
    return Corpus(tmp_path)


@pytest.fixture
def many(tmp_path):
    """With `only="roles"`, it makes 12 requests."""
    return Corpus(tmp_path, numbered(12))
