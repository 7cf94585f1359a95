"""Data sets: clips on disk, synthetic ones, augmentation and the latent cache."""
