# The cheapest useful adapter: camera moves alone, on Wan 2.1 1.3B and one GPU of 24 GB. See docs/training-recipes.md.
version: 1
model: Wan-AI/Wan2.1-VACE-1.3B-diffusers
output: runs/camera

data:
  clips: {path: data/multicam, clips: 4000, augment: [leading_frames]}

stages:
  - {name: camera, steps: 2000, controls: [camera], data: {clips: 1}}

buckets: [[832, 480]]
frames: 81
batch_size: 4
optimizer: {learning_rate: 1.0e-4, decay_share: 0.2}
guide_dropout: 0.7  # mostly the photo alone; the rest teaches it to go on from earlier frames
lora_rank: 64
vae_precision: fp16
offload_activations: true
checkpoint_every: 100
export_every: 250
validation: {every: 250}
