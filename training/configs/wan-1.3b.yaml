# The paper's curriculum (4.1), and then a stage for long shots, on Wan 2.1 1.3B, from VACE. Aims at one GPU of 24 GB.
version: 1
model: Wan-AI/Wan2.1-VACE-1.3B-diffusers
# Or the files that ComfyUI has:
# model: {transformer: wan2.1_vace_1.3B_fp16.safetensors, vae: wan_2.1_vae.safetensors,
#         text_encoder: umt5_xxl_fp8_e4m3fn_scaled.safetensors}
output: runs/wan-1.3b

# The paper has 110k clips, 8k with zoom and 15k with bokeh. It does not give their shares of a batch; these are ours.
data:
  clips: {path: data/clips}
  zoom: {clips_of: clips, augment: [zoom], clips: 8000}
  bokeh: {clips_of: clips, augment: [bokeh], clips: 15000}
  guided: {clips_of: clips, augment: [leading_frames, guide], clips: 8000}

stages:
  - {name: camera, steps: 11000, controls: [camera], data: {clips: 1}}
  - {name: objects, steps: 13000, controls: [camera, objects, zoom], data: {clips: 4, zoom: 1}}
  - {name: bokeh, steps: 7000, controls: [camera, objects, zoom, bokeh], data: {clips: 5, zoom: 1, bokeh: 4}}
  # Not in the paper, whose adapter is adapter-bokeh.safetensors.
  - {name: guides, steps: 2000, controls: [camera, objects, zoom, bokeh], data: {clips: 2, zoom: 1, bokeh: 2, guided: 5}}

buckets: [[832, 480], [480, 832], [624, 624]]
frames: 81
batch_size: 8
optimizer: {learning_rate: 5.0e-5}
offload_activations: true  # to 6 GB of main memory; with more than 24 GB on the GPU, false is faster
