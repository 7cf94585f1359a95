# The ablation of Table 4: a 2D mask in place of the box. Compare it with the miniature's adapter-objects.
# It goes on from the miniature's own first two stages, in which no box is seen.
extends: miniature
model: runs/miniature
adapter: runs/miniature/adapter-camera.safetensors
output: runs/miniature-mask
cache: runs/miniature/cache
conditions: {objects: mask}
stages:
  - {name: objects, steps: 4000, controls: [camera, objects, zoom], data: {rooms: 2, subjects: 3, zoom: 1}}
