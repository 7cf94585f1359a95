"""Time-to-Move as it was published, with Euler: by step numbers, writing over the latent with one fixed noise."""

import comfy.samplers


def time_to_move(guide, mask, video_frames, tweak, strong):
    """`guide` is a LATENT and `mask` is (t, h, w). `video_frames` counts the latent's frames, appended ones too."""

    def loop(model, x, sigmas, extra_args, **unused):
        z = model.inner_model.inner_model.latent_format.process_in(guide["samples"])
        _, channels, frames, height, width = z.shape

        def video(packed):
            values = packed.view(len(packed), -1)[:, : channels * video_frames * height * width]
            return values.view(-1, channels, video_frames, height, width)[:, :, :frames]

        noise = video(model.noise)
        x = sigmas[tweak] * model.noise + (1 - sigmas[tweak]) * model.latent_image
        video(x)[:] = (1 - sigmas[tweak]) * z + sigmas[tweak] * noise
        for i in range(tweak, len(sigmas) - 1):
            velocity = (x - model(x, sigmas[i].repeat(len(x)), **extra_args)) / sigmas[i]
            x = x + (sigmas[i + 1] - sigmas[i]) * velocity
            if i < strong:
                reference = (1 - sigmas[i + 1]) * z + sigmas[i + 1] * noise
                video(x)[:] = mask * reference + (1 - mask) * video(x)
        return x

    return (comfy.samplers.KSAMPLER(loop),)
