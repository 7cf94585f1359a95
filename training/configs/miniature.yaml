# The bundled miniature's recipe, for one CPU core:
#   gtl synth --preset miniature --subjects 0 --clips 4000 --seed 1 --out data/rooms
#   gtl synth --preset miniature --subjects 1 --clips 4000 --seed 1 --out data/subjects
#   gtl train miniature
version: 1
model: {dim: 128, ffn_dim: 256, heads: 4, layers: 3}
output: runs/miniature
buckets: [[64, 64]]
frames: 9

data:
  rooms: {path: data/rooms}
  subjects: {path: data/subjects}
  zoom: {clips_of: rooms, augment: [zoom], clips: 2000, max_zoom: 1.6}
  # The blur is this strong so that it counts in the loss. At 0.14 the adapter hardly learns it.
  bokeh: {clips_of: subjects, augment: [bokeh], max_blur: 0.24}

stages:
  - {name: backbone, trains: backbone, steps: 1000, data: {rooms: 1, subjects: 1}}
  - {name: camera, steps: 4000, controls: [camera], data: {rooms: 1}}
  - {name: objects, steps: 4000, controls: [camera, objects, zoom], data: {rooms: 2, subjects: 3, zoom: 1}}
  - name: bokeh
    steps: 8000
    controls: [camera, objects, zoom, bokeh]
    data: {rooms: 3, subjects: 2, zoom: 1, bokeh: 8}

batch_size: 16
optimizer: {kind: muon, learning_rate: 8.0e-3, weight_decay: 0.01, warmup_steps: 30, decay_share: 0.4}
shift: 5
sampling_shift: 8
prompt_dropout: 0

micro_batch_size: 16
precision: fp32
gradient_checkpointing: false
workers: 0
checkpoint_every: 500
log_every: 100
validation: {every: 2000, clips: 64}
export_dtype: float16
