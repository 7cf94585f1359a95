"""GTL Steer in the graphs that ComfyUI ships, on tiny models of the real classes."""

from dataclasses import replace

import numpy as np
import pytest
import stock_graphs as stock
import torch
from comfy_server import NodeError, node
from directing import gap, shot_node
from skimage import data

from gtl_core import Scene, Shot, moves
from gtl_core.render.warp.fill import filled_views
from gtl_core.render.warp.reprojection import Reprojector

PHOTO = np.ascontiguousarray(data.astronaut()[:256:4, :384:4])  # 96x64
DISTANCE = 5.0  # m, to the flat photo
# Wan 2.2's schedule of 50 steps at a shift of 3, for which the method's step numbers were published; then two strides.
PUBLISHED = [3 * t / (1 + 2 * t) for t in np.linspace(1, 0, 51)[:9]] + [0.5, 0]
PUBLISHED_TEXT = ", ".join(f"{sigma:.6f}" for sigma in PUBLISHED)


def panned(frames, degrees=25):
    return moves.Pan(degrees=degrees, easing="linear").apply(Shot.still(96, 64, frames))


def steer(comfy, shot, **widgets):
    """These latents are tiny, so unless a test names a window it gets the published one, and not a scaled one."""
    widgets = {"window": "custom"} | widgets
    scene = node("GTLScene", image=comfy.image(PHOTO), plane_distance=DISTANCE)
    shot = shot_node(comfy, shot) if isinstance(shot, Shot) else shot
    return lambda model, vae: node("GTLSteer", model=model, vae=vae, scene=scene, shot=shot, **widgets)


def warp_of(comfy, shot, vae):
    """The encoded filled warp, and the warp's holes."""
    views = list(Reprojector(Scene.of(PHOTO, DISTANCE), shot))
    video, holes = np.stack([view.color for view in filled_views(views)]), np.stack([view.holes for view in views])
    return node("VAEEncode", pixels=comfy.image(video), vae=vae), holes


def published_sampler(comfy, shot, vae, mask_frames, stride, appended=0, steps=(2, 5)):
    guide, holes = warp_of(comfy, shot, vae)
    valid = torch.tensor(~holes[mask_frames]).float()[None]
    mask = torch.nn.functional.interpolate(valid, scale_factor=1 / stride, mode="nearest-exact")[0]
    assert 0.5 < mask.mean() < 1
    numbers = {"video_frames": len(mask) + appended, "tweak": steps[0], "strong": steps[1]}
    return node("ProbeTimeToMove", guide=guide, mask=comfy.given(mask), **numbers)


def largest_gap(one, other):
    """Over the video and any audio."""
    streams = [each["samples"] if isinstance(each["samples"], list) else [each["samples"]] for each in (one, other)]
    return max(map(gap, *streams))


def told(comfy, take):
    """The notes and the warnings that GTL Steer shows once this has been sampled."""
    outputs = comfy.run(node("ProbeDiscard", value=take)).values()
    parts = [part for shown in outputs if "gtl_late" in shown for part in (shown, *shown["gtl_late"])]
    return (" ".join(note for part in parts for note in part[key]) for key in ("gtl_notes", "gtl_warnings"))


@pytest.fixture(scope="module")
def photo(comfy):
    return comfy.image(PHOTO)


@pytest.fixture(scope="module")
def wan(comfy, models, photo):
    """Samples Wan 2.2's first expert alone."""
    start = stock.wan22_conditioning(models, photo, 96, 64, 9)

    def sample(patch, sigmas=PUBLISHED_TEXT, sampler="euler"):
        return stock.custom_sampler(patch(models.model("wan22_i2v"), models.vae), start[0], start[2], sigmas, sampler)

    return sample


@pytest.mark.parametrize(("start", "end", "steps"), [(0.986, 0.964, (2, 5)), (0.979, 0.949, (3, 7))])
def test_on_wan_it_equals_the_published_loop(comfy, models, wan, start, end, steps):
    shot = panned(9)
    plain = published_sampler(comfy, shot, models.vae, [0, 1, 5], 8, steps=steps)
    ours, theirs, opposite = comfy.values(
        wan(steer(comfy, shot, start_sigma=start, end_sigma=end)),
        wan(stock.unchanged, sampler=plain),
        wan(steer(comfy, panned(9, -25), start_sigma=start, end_sigma=end)),
    )
    assert gap(ours, theirs) < 1e-4
    assert gap(ours, opposite) > 1e-2


@pytest.mark.parametrize("appended", [0, 1])
def test_on_ltx_it_equals_the_published_loop_with_audio_a_given_frame_and_a_guide(comfy, models, photo, appended):
    shot = panned(17)
    plain = published_sampler(comfy, shot, models.ltx()[2], [0, 1, 9], 32, appended)
    shared = {"sigmas": PUBLISHED_TEXT, "guide": photo if appended else None}
    ours, theirs, opposite = comfy.values(
        stock.ltx(models, photo, (96, 64, 17), steer(comfy, shot), **shared),
        stock.ltx(models, photo, (96, 64, 17), sampler=plain, **shared),
        stock.ltx(models, photo, (96, 64, 17), steer(comfy, panned(17, -25)), **shared),
    )
    assert largest_gap(ours, theirs) < 1e-4
    assert largest_gap(ours, opposite) > 1e-2


def test_on_h3_it_equals_the_published_loop(comfy, models, photo):
    stock.needs(comfy, "MiniMaxH3ImageToVideo")
    shot, from_the_window = panned(22), PUBLISHED_TEXT.split(", ", 2)[2]
    plain = published_sampler(comfy, shot, models.small_vae("h3"), [0, 1, 5, 9, 13, 17, 18], 16)
    ours, theirs, opposite = comfy.values(
        stock.h3(models, photo, (96, 64, 22), steer(comfy, shot), from_the_window, "euler"),
        stock.h3(models, photo, (96, 64, 22), sigmas=PUBLISHED_TEXT, sampler=plain),
        stock.h3(models, photo, (96, 64, 22), steer(comfy, panned(22, -25)), from_the_window, "euler"),
    )
    assert largest_gap(ours, theirs) < 1e-4
    assert largest_gap(ours, opposite) > 1e-2


def test_h3s_sound_gets_the_opening_steps_while_all_of_the_video_is_held(comfy, models, photo):
    """A still shot has no holes, so holding it from pure noise is the same thing by another way."""

    def take(sigmas=PUBLISHED_TEXT, **widgets):
        return stock.h3(models, photo, (96, 64, 22), steer(comfy, panned(22, 0), **widgets), sigmas, "euler")

    ours, held_throughout, skipping = comfy.values(take(), take(start_sigma=1), take(PUBLISHED_TEXT.split(", ", 2)[2]))
    assert largest_gap(ours, held_throughout) < 1e-4 and gap(ours["samples"][1], skipping["samples"][1]) > 1e-3


def scaled(sigma, values):
    """For a latent of so many values, where Wan's at 832x480x81 has 2,096,640."""
    return 1 / (1 + (1 / sigma - 1) * (2_096_640 / values) ** 0.5)


def test_the_default_window_suits_the_latent(comfy, wan):
    notes, warnings = told(comfy, wan(steer(comfy, panned(9), window="auto")))
    assert f"from sigma {scaled(0.986, 16 * 3 * 8 * 12):.3f} to {scaled(0.964, 16 * 3 * 8 * 12):.3f}" in notes
    assert not warnings


def two_samplers(comfy, models, photo, patch, cut):
    start = stock.wan22_conditioning(models, photo, 96, 64, 9)
    model = patch(models.model("wan22_i2v"), models.vae)
    halves = node("SplitSigmas", sigmas=node("ManualSigmas", sigmas=PUBLISHED_TEXT), step=cut)
    second = stock.custom_sampler(model, start[0], stock.custom_sampler(model, start[0], start[2], halves), halves[1])
    return replace(second, inputs=second.inputs | {"noise": node("DisableNoise")})


@pytest.mark.parametrize("cut", [3, 5, 8])
def test_a_schedule_that_two_samplers_share_gives_the_same_take(comfy, models, photo, wan, cut):
    patch = steer(comfy, panned(9), least_steps=1)
    assert gap(*comfy.values(two_samplers(comfy, models, photo, patch, cut), wan(patch))) < 1e-4


def test_a_sampler_that_carries_on_from_above_the_window_starts_from_the_guide(comfy, models, photo, wan):
    patch = steer(comfy, panned(9))
    late, whole, unsteered = comfy.values(
        two_samplers(comfy, models, photo, patch, 1), wan(patch), wan(stock.unchanged)
    )
    assert gap(late, whole) < gap(late, unsteered) / 2


# uni_pc is last, because it writes into the sigmas that ComfyUI has cached.
@pytest.mark.parametrize("sampler", ["res_multistep", "euler_ancestral", "dpmpp_2m_sde", "heun", "uni_pc"])
@pytest.mark.parametrize("free", ["0.5, 0", "0"])
def test_the_chosen_sampler_carries_on_from_the_held_latent(comfy, models, photo, wan, sampler, free):
    patch = steer(comfy, panned(9))
    held = wan(patch, "1, 0.986, 0.975, 0.964")
    start = stock.wan22_conditioning(models, photo, 96, 64, 9)
    rest = stock.custom_sampler(models.model("wan22_i2v"), start[0], held, f"0.964, {free}", sampler)
    noise = node("DisableNoise")  # its seed is 0, as the steered sampler's is
    by_hand, ours = comfy.values(
        replace(rest, inputs=rest.inputs | {"noise": noise}), wan(patch, f"1, {free}", sampler)
    )
    assert gap(ours, by_hand) < 1e-4


def test_held_to_the_end_the_valid_part_is_the_warp_and_the_holes_are_the_models(comfy, models, wan):
    shot = panned(9)
    guide, holes = warp_of(comfy, shot, models.vae)
    take, guide = comfy.values(wan(steer(comfy, shot, window="custom", start_sigma=1, end_sigma=0.001)), guide)
    gaps = (take["samples"] - guide["samples"]).abs().amax(dim=(0, 1)).numpy()
    in_holes = holes[[0, 1, 5], 4::8, 4::8]
    assert gaps[~in_holes].max() < 1e-4 < 0.1 < gaps[in_holes].min()


def test_a_moving_subject_is_in_the_guide_and_takes_the_longer_window(comfy, models, photo, wan):
    mask = torch.zeros(1, 64, 96)
    mask[:, 16:48, 16:48] = 1
    scene = node("GTLScene", image=photo)
    cut = node(
        "GTLSubjectFromMask", scene=scene, shot=node("GTLShot", width=96, height=64, frames=9), mask=comfy.given(mask)
    )

    def carried(metres):
        shot = node("GTLMoveSubject", shot=cut[1], subject="subject", right=metres)
        return wan(lambda model, vae: node("GTLSteer", model=model, vae=vae, scene=cut[0], shot=shot))

    assert gap(*comfy.values(carried(1), carried(-1))) > 1e-2
    notes, _ = told(comfy, carried(1))
    assert f"from sigma {scaled(0.979, 16 * 3 * 8 * 12):.3f} to {scaled(0.949, 16 * 3 * 8 * 12):.3f}" in notes


def test_a_scene_from_video_steers_by_each_of_its_frames(comfy, models, wan):
    video = np.stack([np.roll(PHOTO, 4 * frame, axis=1) for frame in range(9)])
    footage = node("GTLSceneFromVideo", video=comfy.image(video), fps=16)
    to_the_end = {"window": "custom", "start_sigma": 1, "end_sigma": 0.001}
    take = wan(lambda model, vae: node("GTLSteer", model=model, vae=vae, scene=footage, shot=footage[1], **to_the_end))
    assert gap(*comfy.values(take, node("VAEEncode", pixels=comfy.image(video), vae=models.vae))) < 1e-4


def test_wans_four_steps_get_two_in_the_window_and_no_warning(comfy, models, photo):
    notes, warnings = told(comfy, stock.wan22(models, photo, (96, 64, 9), steer(comfy, panned(9))))
    assert "from sigma 0.986 to 0.964, for 2 of 4 steps. Unsteered, this sampler would take 2." in notes
    assert not warnings and "Experimental" not in notes


def test_ltxs_first_stage_is_steered_at_its_own_size_and_its_second_is_left_alone(comfy, models, photo):
    shot = panned(9).resized(192, 128)
    notes, warnings = told(comfy, stock.ltx(models, photo, (96, 64, 9), steer(comfy, shot, window="auto"), refine=True))
    assert "192x128 became 96x64" in notes and "later stage began at sigma 0.850" in notes
    assert "Experimental" in notes and not warnings


def test_wan_5b_keeps_its_first_frame(comfy, models, photo):
    takes = [stock.wan22_5b(models, photo, (96, 64, 9), steer(comfy, panned(9, turn)), "euler") for turn in (25, -25)]
    left, right, first = comfy.values(*takes, node("VAEEncode", pixels=photo, vae=models.small_vae("wan22")))
    assert gap(left["samples"][:, :, :1], first) < 1e-4 and gap(left, right) > 1e-2


def test_a_sampler_that_cannot_be_steered_is_stopped(comfy, models, photo, wan):
    with pytest.raises(NodeError, match="no step in the range"):
        comfy.value(wan(steer(comfy, panned(9), least_steps=0), "1, 0.938, 0.833, 0"))
    with pytest.raises(NodeError, match="Steer the model of the sampler that begins from pure noise"):
        comfy.value(stock.wan22(models, photo, (96, 64, 9), patch_low=steer(comfy, panned(9))))


def test_steering_both_experts_is_no_mistake(comfy, models, photo):
    patch = steer(comfy, panned(9))
    both, first = (stock.wan22(models, photo, (96, 64, 9), patch, low) for low in (patch, stock.unchanged))
    assert gap(*comfy.values(both, first)) == 0


def test_what_is_bent_or_dropped_is_named(comfy, models, photo):
    shot = moves.Focus(distance=2, f_stop=1.4).apply(panned(13))
    take = stock.wan22(models, photo, (64, 64, 5), steer(comfy, shot, window="auto", end_sigma=0.9))
    _, warnings = told(comfy, take)
    for words in ("depth of field", "its move was hurried", "same shape", "custom"):
        assert words in warnings


@pytest.mark.parametrize("graph", [stock.wan22, stock.wan22_5b, stock.ltx, stock.h3])
def test_a_start_image_that_is_not_the_scenes_photo_is_named(comfy, models, photo, graph):
    size = (96, 64, 5 if graph is stock.h3 else 9)
    patch = steer(comfy, panned(size[2]))
    _, warnings = told(comfy, graph(models, comfy.image(data.coffee()[:256:4, :384:4]), size, patch))
    assert "another picture" in warnings
    _, warnings = told(comfy, graph(models, photo, size, patch))
    assert not warnings


def test_a_wrong_vae_latent_or_window_gets_a_message(comfy, models, wan):
    patch = steer(comfy, panned(9))
    with pytest.raises(NodeError, match="This VAE does not belong"):
        comfy.value(wan(lambda model, vae: patch(model, models.ltx()[2])))
    with pytest.raises(NodeError, match="This VAE does not belong"):
        comfy.value(patch(models.ltx(), models.ltx_audio_vae()))
    with pytest.raises(NodeError, match="already steered"):
        comfy.value(patch(patch(models.model("t2v"), models.vae), models.vae))
    with pytest.raises(NodeError, match="latent has 48 channels"):
        latent = comfy.given({"samples": torch.ones(1, 48, 3, 4, 6)})
        comfy.value(
            stock.custom_sampler(patch(models.model("t2v"), models.vae), stock.wan_text(models), latent, "1, 0")
        )
    with pytest.raises(NodeError, match="noise falls from 1 to 0"):
        comfy.value(wan(steer(comfy, panned(9), window="custom", start_sigma=0.5, end_sigma=0.9)))


def test_a_model_that_does_not_sample_by_flow_matching_gets_a_message(comfy, models):
    model = node("ModelSamplingDiscrete", model=models.model("t2v"), sampling="eps")
    with pytest.raises(NodeError, match="needs a video model that samples by flow matching"):
        comfy.value(steer(comfy, panned(9))(model, models.vae))
