# The low-noise expert of Wan 2.2 A14B, which draws the detail. It shares the other's cache.
extends: wan-2.2-high-noise
expert: low_noise
output: runs/wan-2.2-low-noise
