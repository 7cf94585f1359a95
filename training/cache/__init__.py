"""From clips to batches: examples are augmented and encoded once, and then read from disk."""
