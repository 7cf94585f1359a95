# Reproduces the bundled miniature on one CPU core:
#   gtl synth --preset miniature --clips 10000 --seed 1 --out data/miniature
#   gtl train miniature
version: 1
model: {dim: 128, ffn_dim: 256, layers: 2}
output: runs/miniature
buckets: [[64, 64]]
frames: 9

data:
  rooms: {path: data/miniature}
  zoom: {path: data/miniature, augment: [zoom], clips: 2500, max_zoom: 1.6}
  bokeh: {path: data/miniature, augment: [bokeh], clips: 2500, max_blur: 0.12}

stages:
  - {name: backbone, trains: backbone, steps: 2500, data: {rooms: 1}}
  - {name: camera, steps: 4000, controls: [camera], data: {rooms: 1}}
  - {name: objects, steps: 5000, controls: [camera, objects, zoom], data: {rooms: 3, zoom: 1}}
  - {name: bokeh, steps: 5000, controls: [camera, objects, zoom, bokeh], data: {rooms: 4, zoom: 1, bokeh: 2}}

batch_size: 16
optimizer: {kind: muon, learning_rate: 8.0e-3, weight_decay: 0.01, warmup_steps: 30, decay_share: 0.4}
shift: 5
sampling_shift: 3
prompt_dropout: 0

micro_batch_size: 16
precision: fp32
gradient_checkpointing: false
workers: 0
checkpoint_every: 500
log_every: 100
validation: {every: 1000, clips: 64}
export_dtype: float16
