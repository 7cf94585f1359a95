# Teaches the miniature's adapter known leading frames and warped guides, while it rehearses all its controls.
extends: miniature
model: runs/miniature
adapter: runs/miniature/adapter.safetensors
output: runs/miniature-guides
cache: runs/miniature/cache

data:
  rooms: {path: data/rooms}
  subjects: {path: data/subjects}
  zoom: {clips_of: rooms, augment: [zoom], clips: 1000, max_zoom: 1.6}
  bokeh: {clips_of: subjects, augment: [bokeh], max_blur: 0.24}
  guided_rooms: {clips_of: rooms, augment: [leading_frames, guide]}
  guided_subjects: {clips_of: subjects, augment: [leading_frames, guide], clips: 1000}

stages:
  - name: guides
    steps: 3000
    controls: [camera, objects, zoom, bokeh]
    data: {rooms: 3, subjects: 2, zoom: 1, bokeh: 7, guided_rooms: 5, guided_subjects: 2}

batch_size: 48
micro_batch_size: 48
optimizer: {kind: muon, learning_rate: 4.0e-3, weight_decay: 0.01, warmup_steps: 30, decay_share: 0.7}
validation: {every: 1000, clips: 16, videos: 0}
