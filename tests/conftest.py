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
torch.set_num_threads(1)


@pytest.fixture(scope="session")
def shared_samples():
    """Real camera files and clips, which are not ours to ship."""
    folder = Path(os.environ.get("GTL_SAMPLES", ROOT.parent / "shared" / "samples"))
    if not folder.is_dir():
        pytest.skip("the outside sample files are absent; set GTL_SAMPLES to their folder")
    return folder
