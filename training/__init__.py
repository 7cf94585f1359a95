"""All that runs without ComfyUI: the `gtl` command, data, the trainer and sampling."""
