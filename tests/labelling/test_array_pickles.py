import pickle
from pathlib import Path

import joblib
import numpy as np
import pytest

from gtl_core import InputError
from gtl_core.formats.pickles import read_pickle

CONTENT = {
    "poses": np.arange(24.0).reshape(2, 3, 4),
    "more": [
        np.asfortranarray(np.arange(6, dtype=">i2").reshape(2, 3)),
        np.float32(0.5),
        np.array([True]),
        np.empty(0),
    ],
    "words": ("a", b"\xff", None),
}


@pytest.mark.parametrize("protocol", [2, 4, 5])
def test_plain_pickles(tmp_path, protocol):
    (tmp_path / "a.pkl").write_bytes(pickle.dumps(CONTENT, protocol))
    np.testing.assert_equal(read_pickle(tmp_path / "a.pkl"), CONTENT)


@pytest.mark.parametrize("compress", [0, 3, "gzip"])
def test_joblib_pickles(tmp_path, compress):
    joblib.dump(CONTENT, tmp_path / "a.pkl", compress=compress)
    np.testing.assert_equal(read_pickle(tmp_path / "a.pkl"), CONTENT)


def test_code_is_named_and_never_run(tmp_path):
    class Touches:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    (tmp_path / "a.pkl").write_bytes(pickle.dumps(Touches()))
    with pytest.raises(InputError, match=r"asks for pathlib\..*, which is code"):
        read_pickle(tmp_path / "a.pkl")
    assert not (tmp_path / "touched").exists()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pickle.dumps(np.array([None])), "array of object"),
        (pickle.dumps(CONTENT)[:-40], "not read"),
        (b"", "cut short"),
    ],
    ids=["objects", "half", "empty"],
)
def test_other_content_is_refused(tmp_path, data, cause):
    (tmp_path / "a.pkl").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_pickle(tmp_path / "a.pkl")
