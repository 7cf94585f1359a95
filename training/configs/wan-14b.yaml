# The paper's model: Wan 2.1 14B, sharded with FSDP2. Aims at eight GPUs of 80 GB.
extends: wan-1.3b
model: Wan-AI/Wan2.1-VACE-14B-diffusers
output: runs/wan-14b
shard: true
offload_activations: false
