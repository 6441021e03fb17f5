import pytest

from filwordnet.readers import ReadOptions
from filwordnet.readers.formats import read_documents
from filwordnet.readers.reading import Reading


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    """The documents of a file with this name and content."""

    def read(name, content, **options):
        return list(read_documents(Reading(save(name, content), ReadOptions(**options))))

    return read


@pytest.fixture
def texts(read):
    return lambda *file, **options: [document.text for document in read(*file, **options)]
