from types import SimpleNamespace

import pytest

from gtl_core import InputError, Shot, limits, memory, render_camera_grid
from gtl_core.host import Host, hosted_by
from gtl_core.memory import GB


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """23 GB free and no swap, with control groups in a folder of the test's."""
    state = SimpleNamespace(total=23 * GB, available=23 * GB)
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: state)
    monkeypatch.setattr(memory.psutil, "swap_memory", lambda: SimpleNamespace(free=0))
    monkeypatch.setattr(memory, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(memory, "GROUPS", tmp_path)
    return state


def test_a_video_is_reckoned_as_its_caller_holds_it(machine):
    limits.check_video_fits(1920, 1080, 960)
    with pytest.raises(InputError, match=r"960 frames of 1920x1080 would take 23\.9 GB of memory, and 20\.7 GB"):
        limits.check_video_fits(1920, 1080, 960, bytes_per_pixel=12)


def test_a_function_refuses_what_a_small_machine_cannot_hold(machine):
    machine.total = machine.available = GB
    with pytest.raises(InputError, match=r"6\.0 GB of memory, and 0\.9 GB"):
        render_camera_grid(Shot.still(1920, 1080, 960))


V2 = {"memory.max": 8 * GB, "memory.current": 7 * GB, "memory.stat": f"anon 5\nactive_file {GB}\ninactive_file {GB}"}
V1 = {
    "memory.limit_in_bytes": 8 * GB,
    "memory.usage_in_bytes": 7 * GB,
    "memory.stat": f"inactive_file 0\ntotal_inactive_file {2 * GB}",
}


@pytest.mark.parametrize(
    "own, groups, free",
    [
        ("0::/", {".": V2}, 3),
        ("0::/", {".": V2 | {"memory.max": "max"}}, 23),
        ("0::/job/step", {"job": V2, "job/step": V2 | {"memory.max": "max"}}, 3),
        ("5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f\n0::/", {"memory": V1}, 3),
        ("4:memory:/", {"memory": V1 | {"memory.limit_in_bytes": 2**63 - 4096}}, 23),
    ],
)
def test_a_containers_limit_counts_and_its_file_cache_is_free(machine, tmp_path, own, groups, free):
    memory.OWN_GROUPS.write_text(own)
    for folder, files in groups.items():
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (tmp_path / folder / name).write_text(f"{content}\n")
    assert memory.free_bytes() == free * GB


def test_the_host_gives_up_its_cache_before_a_job_is_refused(machine):
    def release(amount):
        machine.total = machine.available = machine.available + min(amount + 1, 10 * GB)

    with hosted_by(Host(lambda: False, release)):
        memory.check_fits(27 * GB, "This", "")
        assert machine.available == pytest.approx(30 * GB)
        with pytest.raises(InputError, match=r"and 36\.0 GB"):
            memory.check_fits(50 * GB, "This", "")
