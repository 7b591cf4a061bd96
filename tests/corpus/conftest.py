import pytest

from akn_annotator.corpus import index
from tests.corpus.support import cases, write


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "annotated", cases())


@pytest.fixture(scope="session")
def database(tmp_path_factory):
    """Shared, and so never changed."""
    top = tmp_path_factory.mktemp("shared-index")
    assert not index(write(top / "annotated", cases()), top / "corpus.duckdb", collection="cases").failed
    return top / "corpus.duckdb"


@pytest.fixture(autouse=True)
def no_credentials(monkeypatch):
    for name in ("USER", "PASSWORD", "TOKEN"):
        monkeypatch.delenv(f"AKN_PUBLISH_{name}", raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
