# The high-noise expert of Wan 2.2 A14B, which lays out the motion. Aims at eight GPUs of 80 GB.
extends: wan-14b
model: Wan-AI/Wan2.2-T2V-A14B-Diffusers
# A start from Fun-VACE, which knows how to go on from a photo, should need far fewer steps. With ComfyUI's files:
# model: {transformer: wan2.2_fun_vace_high_noise_14B_fp8_scaled.safetensors, vae: wan_2.1_vae.safetensors,
#         text_encoder: umt5_xxl_fp8_e4m3fn_scaled.safetensors}
expert: high_noise
output: runs/wan-2.2-high-noise
cache: runs/wan-2.2-cache
