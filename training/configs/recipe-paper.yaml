# The paper's public data sets and curriculum (4.1), on Wan 2.1 14B and eight GPUs of 80 GB.
# Get DynPose-100K (Rockwell et al. 2025) with its videos, MultiCamVideo (Bai et al. 2025) and BEDLAM2.0 (Tesch et al. 2025)
# from their makers, each under its own licence. The cache needs little GPU memory, so cheaper cards can fill it.
#   gtl import dynpose DynPose-100K --videos dynpose-videos --out data/dynpose --moge --people --captions
#   gtl import multicam MultiCamVideo --out data/multicam --people --captions
#   gtl import bedlam2 BEDLAM2 --out data/bedlam --people --captions
#   gtl train recipe-paper --dry-run --gpus 8
#   gtl train recipe-paper --cache-only
#   accelerate launch --num_processes 8 -m gtl_training train recipe-paper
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
