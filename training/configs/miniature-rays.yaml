# The ablation of Table 3: Plücker rays in place of the grid. Compare it with the miniature's adapter-camera.
# It starts from the miniature's own backbone.
extends: miniature
model: runs/miniature
output: runs/miniature-rays
cache: runs/miniature/cache
conditions: {camera: rays}
stages:
  - {name: camera, steps: 4000, controls: [camera], data: {rooms: 1}}
