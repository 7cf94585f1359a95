"""What inference and training must agree on about Wan: its sizes, the context and the adapter file."""
