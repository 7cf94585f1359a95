# The cheapest useful adapter: camera moves alone, on Wan 2.1 1.3B and one GPU of 24 GB.
# docs/training.md trains it on your own videos. These train it on MultiCamVideo (Bai et al. 2025), in about 250 GB of disk:
#   hf download KlingTeam/MultiCamVideo-Dataset MultiCamVideo-Dataset.partaa --repo-type dataset --local-dir downloads
#   mkdir MultiCamVideo && tar -xzf downloads/MultiCamVideo-Dataset.partaa -C MultiCamVideo
#   gtl import multicam MultiCamVideo --out data/multicam --width 832 --height 480 --captions
#   gtl train recipe-camera --dry-run
#   gtl train recipe-camera
# That is the first of 16 parts, so tar ends with a harmless error, and it may hold only one of the four lenses.
# The data has no depth. Import it with --moge to compare with stock VACE, or to add `guide` to `augment`.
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
