# Teaches the miniature's adapter known leading frames and warped guides, while it rehearses all its controls.
extends: miniature
model: runs/miniature
adapter: runs/miniature/adapter.safetensors
output: runs/miniature-guides
cache: runs/miniature/cache

data:
  rooms: {path: data/rooms, clips: 884}
  subjects: {path: data/subjects, clips: 664}
  zoom: {clips_of: rooms, augment: [zoom], clips: 300, max_zoom: 1.6}
  bokeh: {clips_of: subjects, augment: [bokeh], clips: 664, max_blur: 0.24}
  guided_rooms: {clips_of: rooms, augment: [leading_frames, guide], clips: 884}
  guided_subjects: {clips_of: subjects, augment: [leading_frames, guide], clips: 200}

stages:
  - name: guides
    steps: 1200
    controls: [camera, objects, zoom, bokeh]
    data: {rooms: 3, subjects: 2, zoom: 1, bokeh: 7, guided_rooms: 5, guided_subjects: 2}

batch_size: 32
micro_batch_size: 32
optimizer: {kind: muon, learning_rate: 3.0e-3, weight_decay: 0.01, warmup_steps: 30, decay_share: 0.7}
validation: {every: 400, clips: 16, videos: 0}
