# LoRA on the adapter's blocks, and its whole input embedding. Aims at one GPU of 16 GB.
extends: wan-1.3b
output: runs/wan-1.3b-low-memory
lora_rank: 64
