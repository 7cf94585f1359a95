"""What joins a model or its sampler: the adapter, conditioning and steering."""
