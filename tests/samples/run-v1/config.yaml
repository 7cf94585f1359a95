version: 1
model: model
output: .
data:
  plain: {path: clips}
stages:
  - {name: camera, steps: 2, data: {plain: 1}}
buckets: [[16, 16]]
frames: 5
batch_size: 1
optimizer: {learning_rate: 1.0e-3, warmup_steps: 0}
precision: fp32
workers: 0
checkpoint_every: 1
export_dtype: float32
