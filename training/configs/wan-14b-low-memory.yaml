# Wan 2.1 14B on one GPU of 24 GB, with 64 GB of main memory: LoRA on the adapter's blocks, and all that is frozen
# kept in main memory, the backbone in fp8.
extends: wan-14b
output: runs/wan-14b-low-memory
shard: false
lora_rank: 32
fp8_backbone: true
offload_blocks: true
offload_activations: true
