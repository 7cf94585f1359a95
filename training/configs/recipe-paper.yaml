# The paper's public data sets and curriculum (4.1), on Wan 2.1 14B and eight GPUs of 80 GB. See docs/training-recipes.md.
extends: wan-14b
output: runs/paper

# The paper gives its totals, but not each data set's part or their shares of a batch; those are ours.
data:
  dynpose: {path: data/dynpose, clips: 60000}
  multicam: {path: data/multicam, clips: 30000}
  bedlam: {path: data/bedlam, clips: 20000}
  zoom: {clips_of: dynpose, augment: [zoom], clips: 8000}
  bokeh: {clips_of: dynpose, augment: [bokeh], clips: 15000}
  guided: {clips_of: dynpose, augment: [leading_frames, guide], clips: 8000}

stages:
  - {name: camera, steps: 11000, controls: [camera], data: {dynpose: 6, multicam: 3, bedlam: 2}}
  - name: objects
    steps: 13000
    controls: [camera, objects, zoom]
    data: {dynpose: 4, multicam: 2, bedlam: 2, zoom: 2}
  - name: bokeh
    steps: 7000
    controls: [camera, objects, zoom, bokeh]
    data: {dynpose: 3, multicam: 1, bedlam: 1, zoom: 1, bokeh: 4}
  # For long shots. It is not in the paper, whose adapter is adapter-bokeh.safetensors.
  - name: guides
    steps: 2000
    controls: [camera, objects, zoom, bokeh]
    data: {multicam: 1, bedlam: 1, zoom: 1, bokeh: 2, guided: 5}

vae_precision: fp16
