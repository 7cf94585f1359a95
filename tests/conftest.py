import gc
import os
from pathlib import Path

import pytest
import torch
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("seeded")
# The models here are tiny: a second thread gains nothing, and costs much on a busy machine.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
torch.set_num_threads(1)
gc.set_threshold(50_000)  # at Python's 700, a sixth of the time of importing torch and diffusers is collecting


def pytest_unconfigure(config):
    """The last line of a run, since a green run with no ComfyUI has tested no node."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or hasattr(config, "workerinput") or not reporter.stats:
        return
    reasons = [str(report.longrepr) for report in reporter.stats.get("skipped", ())]
    reporter.write_line(f"Tests skipped for want of ComfyUI: {sum('no ComfyUI' in reason for reason in reasons)}")


@pytest.fixture(scope="session")
def shared_samples():
    """Real camera files and clips, which are not ours to ship."""
    folder = Path(os.environ.get("GTL_SAMPLES", ROOT.parent / "shared" / "samples"))
    if not folder.is_dir():
        pytest.skip("the outside sample files are absent; set GTL_SAMPLES to their folder")
    return folder


@pytest.fixture(scope="session")
def opengl():
    from gtl_core.render.conditions.backends import gl_canvas

    try:
        with gl_canvas("pyrender", 8, 8):
            pass
    except Exception as error:  # each platform's OpenGL has its own way to be absent
        pytest.skip(f"pyrender cannot draw here: {error}")


@pytest.fixture(scope="session")
def motorcycle():
    from filmed import stereo_motorcycle

    return stereo_motorcycle()


@pytest.fixture(scope="session")
def clips(tmp_path_factory):
    """Eight synthetic clips of 32x32x5, each with a subject."""
    from gtl_command import gtl

    folder = tmp_path_factory.mktemp("clips")
    assert (
        gtl("synth", "--out", folder, "--clips", 8, "--width", 32, "--height", 32, "--frames", 5, "--subjects", 1) == 0
    )
    return folder


@pytest.fixture(scope="session")
def photograph(tmp_path_factory):
    """NASA's portrait of Eileen Collins, as RGBA and of an awkward size."""
    from PIL import Image
    from skimage import data

    path = tmp_path_factory.mktemp("photograph") / "photograph.png"
    Image.fromarray(data.astronaut()[:301, :415]).convert("RGBA").save(path)
    return path
