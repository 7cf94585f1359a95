"""The work of `gtl generate`. It imports diffusers, which takes seconds, so it is imported only when it runs."""
