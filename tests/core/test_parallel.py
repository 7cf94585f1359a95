from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import pytest
import torch
from shots import busy_shot, card

from gtl_core import apply_bokeh, render_depth_of_field, reproject
from gtl_core.render.parallel import map_frames

SHOT = busy_shot(frames=7)


@pytest.fixture
def three_cores():
    torch.set_num_threads(3)
    yield
    torch.set_num_threads(1)


def videos():
    with torch.inference_mode():  # as in ComfyUI
        previz = reproject(*card(), SHOT)[0]
        return np.stack([previz, apply_bokeh(previz, card()[1], SHOT), render_depth_of_field(SHOT)])


@pytest.fixture(scope="module")
def on_one_core():
    return videos()


def test_more_cores_change_no_pixel(on_one_core, three_cores):
    assert np.array_equal(videos(), on_one_core)


def test_each_thread_gets_one_core_and_other_threads_keep_all(three_cores):
    assert set(map_frames(torch.get_num_threads, [()] * 7, SHOT)) == {1}
    with ThreadPoolExecutor() as later:
        assert torch.get_num_threads() == later.submit(torch.get_num_threads).result() == 3


def test_it_reads_few_frames_ahead_and_passes_errors_on(three_cores):
    numbers = count()
    results = map_frames(lambda number: 1 / (2 - number), zip(numbers), SHOT)
    assert [next(results), next(results)] == [0.5, 1]
    with pytest.raises(ZeroDivisionError):
        next(results)
    assert next(numbers) < 8


def test_an_accelerator_other_than_cuda_leaves_the_drawing_to_the_cpu(on_one_core):
    previz = reproject(*card(), SHOT)[0]
    assert np.array_equal([previz, apply_bokeh(previz, card()[1], SHOT, device="mps")], on_one_core[:2])
