import pytest

from gtl_core.formats.cameras import read_camera


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes, under a name that gives no hint of the format, and returns the shot and its notes."""

    def read(content, name="camera.zxy.dat", **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        shot, notes = read_camera(path, **options)
        return shot, " ".join(notes)

    return read
