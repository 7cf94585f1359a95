"""How the paper samples (Appendix C), for the nodes and the `gtl` command alike."""

STEPS = 20
CFG = 6.0
EXPERTS_CFG = 3.5  # for Wan 2.2, as in ComfyUI's own templates
SHIFT = 5.0  # the paper names none; this is Wan's usual one
# Wan's usual negative prompt also penalises stillness and blur, which would fight locked-off cameras and bokeh.
NEGATIVE_PROMPT = (
    "oversaturated, overexposed, subtitles, watermark, compression artefacts, flicker, "
    "deformed bodies, malformed hands, distorted faces, extra limbs"
)
