"""The published files that the templates load."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    folder: str  # under ComfyUI's `models`
    repository: str  # on Hugging Face
    path: str  # in the repository, without the suffix
    licence: str = ""  # a limit that is likely to matter
    since: tuple[int, int] | None = None  # the first ComfyUI that reads it rightly

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    @property
    def url(self) -> str:
        return f"https://huggingface.co/{self.repository}/resolve/main/{self.path}.safetensors"


def _split(repository: str, folder: str, stem: str) -> Weights:
    return Weights(folder, f"Comfy-Org/{repository}", f"split_files/{folder}/{stem}")


def wan21(stem: str, folder: str = "diffusion_models") -> Weights:
    return _split("Wan_2.1_ComfyUI_repackaged", folder, stem)


def wan22(stem: str, folder: str = "diffusion_models") -> tuple[Weights, ...]:
    """For the high-noise model and then the low-noise one. `stem` has {} in place of those words."""
    return tuple(_split("Wan_2.2_ComfyUI_Repackaged", folder, stem.format(f"{n}_noise")) for n in ("high", "low"))


def _h3(folder: str, stem: str, licence: str = "", since: tuple[int, int] | None = None) -> Weights:
    return Weights(folder, "Comfy-Org/MiniMax-H3", f"{folder}/{stem}", licence, since)


MOGE = Weights("geometry_estimation", "Comfy-Org/MoGe", "geometry_estimation/moge_2_vitl_normal_fp16")

KIJAI = "Kijai/WanVideo_comfy"
UMT5 = wan21("umt5_xxl_fp8_e4m3fn_scaled", "text_encoders")
WAN_VAE = wan21("wan_2.1_vae", "vae")
CLIP_VISION = wan21("clip_vision_h", "clip_vision")
ATI = Weights("diffusion_models", KIJAI, "Wan2_1-I2V-ATI-14B_fp8_e4m3fn")
WANMOVE = Weights("diffusion_models", f"{KIJAI}_fp8_scaled", "WanMove/Wan21-WanMove_fp8_scaled_e4m3fn_KJ")
UNI3C = Weights("model_patches", KIJAI, "Wan21_Uni3C_controlnet_fp16")
CAUSVID_LICENCE = "The speed LoRA, CausVid, is for non-commercial use."
CAUSVID = Weights("loras", KIJAI, "Wan21_CausVid_bidirect2_T2V_1_3B_lora_rank32", CAUSVID_LICENCE)
LIGHTX2V = Weights("loras", KIJAI, "Lightx2v/lightx2v_I2V_14B_480p_cfg_step_distill_rank64_bf16")
WAN22_I2V_SPEED = wan22("wan2.2_i2v_lightx2v_4steps_lora_v1_{}", "loras")
WAN22_T2V_SPEED = wan22("wan2.2_t2v_lightx2v_4steps_lora_v1.1_{}", "loras")

LTX_LICENCE = "LTX's licence is free only below $10 million of yearly revenue."
LTX = Weights("checkpoints", "Lightricks/LTX-2.3-fp8", "ltx-2.3-22b-dev-fp8", LTX_LICENCE)
GEMMA = _split("ltx-2", "text_encoders", "gemma_3_12B_it_fp4_mixed")
LTX_SPEED = _split("ltx-2.3", "loras", "ltx_2.3_22b_distilled_1.1_lora_dynamic_fro09_avg_rank_111_bf16")
LTX_UPSCALER = Weights("latent_upscale_models", "Lightricks/LTX-2.3", "ltx-2.3-spatial-upscaler-x2-1.1")
LTX_UNION = Weights("loras", "Lightricks/LTX-2.3-22b-IC-LoRA-Union-Control", "ltx-2.3-22b-ic-lora-union-control-ref0.5")
LTX_CROSSVIEW = Weights(
    "loras", "Cseti/LTX2.3-22B_IC-LoRA-CrossView-Warp_v2", "LTX2.3-22B_IC-LoRA-CrossView-Warp_v2_6000"
)

LTX25_LICENCE = "To download LTX-2.5's files, log in to Hugging Face and accept their licence there."
LTX25, GEMMA4, LTX25_VIDEO_VAE, LTX25_AUDIO_VAE = (
    Weights(folder, "Lightricks/LTX-2.5", f"{folder}/{stem}", LTX25_LICENCE, since=(0, 32))
    for folder, stem in (
        ("diffusion_models", "ltx-2.5-22b-distilled-transformer-comfy-int8-convrot"),
        ("text_encoders", "gemma4-12b-with-proj-ltx-2.5-comfy-int8-convrot"),
        ("vae", "ltx-2.5-video-vae-bf16"),
        ("vae", "ltx-2.5-audio-vae-bf16"),
    )
)
LTX25_LAYOUT = Weights(
    "loras", "Lightricks/LTX-2.5-22b-IC-LoRA-Layout-To-Render", "ltx-2.5-22b-ic-lora-layout-to-render-1.0"
)

H3_LICENCE = "**MiniMax H3's licence excludes the EU, the UK, South Korea and the USA.**"
H3_FIRST_FRAME = _h3("diffusion_models", "minimax_h3_fl2va_pruned_int8_convrot", H3_LICENCE)
H3_REFERENCE = _h3("diffusion_models", "minimax_h3_ref2va_pruned_int8_convrot", H3_LICENCE)
QWEN = _h3("text_encoders", "qwen3vl_32b_minimax_h3_nvfp4_awq")
H3_VIDEO_VAE = _h3("vae", "minimax_h3_video_vae_int8_convrot", since=(0, 31))  # in 0.30 it decodes to black
H3_AUDIO_VAE = _h3("vae", "minimax_h3_audio_vae_fp32")
H3_CONTROLNET = _h3("model_patches", "minimax_h3_fun_controlnet_union_pruned_int8_convrot")
H3_TURBO = "lightx2v/Minimax-h3-Turbo"
H3_FIRST_FRAME_SPEED = Weights("loras", H3_TURBO, "minimax_h3_fl2v_turbo_8step_v1.0_comfyui_bf16")
H3_REFERENCE_SPEED = Weights("loras", H3_TURBO, "minimax_h3_ref2v_turbo_8step_v1.0_768p_comfyui_bf16")
H3_CROSSVIEW = Weights(
    "loras", "Cseti/MiniMax-H3_Ref2VA-LoRA-CrossView-Warp_v1", "MiniMax-H3_Ref2VA-LoRA-CrossView-Warp_v1_3500"
)
