"""Whether a video obeyed its shot: `perception` recovers what it did, and `metrics` measures the miss."""
