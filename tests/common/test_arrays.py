import numpy as np
import pytest

from hf_crosslingual import arrays
from hf_crosslingual.arrays import ArrayFormat, with_prefix
from hf_crosslingual.errors import InputError

TOYS = ArrayFormat(version=3, content="toys", remedy="Make it again.")


@pytest.fixture
def path(tmp_path):
    TOYS.write(tmp_path / "toys", {"a": np.eye(2), "b_names": np.array(["x", "é"])})
    return tmp_path / "toys"


def test_numpy_reads_what_is_written(path):
    with np.load(path) as archive:
        written = {name: array.tolist() for name, array in archive.items()}
    assert written == {"format_version": 3, "a": [[1, 0], [0, 1]], "b_names": ["x", "é"]}


def test_arrays_come_read_only_and_in_the_order_asked_for(path):
    assert list(TOYS.read(path)) == ["a", "b_names"]
    assert list(TOYS.read(path, "b_names", "a")) == ["b_names", "a"]
    assert with_prefix(TOYS.read(path), "b_")["names"].tolist() == ["x", "é"]
    assert not TOYS.read(path)["a"].flags.writeable


def test_each_format_has_its_own_version(path):
    assert TOYS._replace(version=4).read(path)
    with pytest.raises(InputError, match="format version 3, but this release reads versions up to 2"):
        TOYS._replace(version=2).read(path)


def test_a_missing_array_is_refused_with_a_list_of_those_present(path):
    with pytest.raises(InputError, match=r"holds no toys \(its arrays are: .*b_names\)\. Make it again"):
        TOYS.read(path, "c")


@pytest.mark.parametrize("kept", [0, 10, -10])
def test_a_truncated_file_is_refused(path, kept):
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(InputError, match="holds no toys"):
        TOYS.read(path)


def test_a_file_over_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr(arrays, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="the limit is 100"):
        TOYS.read(path)


def test_objects_are_neither_pickled_nor_unpickled(path, tmp_path):
    objects, before = np.array([{}], dtype=object), path.read_bytes()
    with pytest.raises(ValueError, match="allow_pickle"):
        TOYS.write(path, {"a": objects})
    assert path.read_bytes() == before
    np.savez(tmp_path / "objects.npz", a=objects)
    with pytest.raises(InputError, match="holds no toys"):
        TOYS.read(tmp_path / "objects.npz")
