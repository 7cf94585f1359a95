"""One module a `gtl` command. Each imports its heavy libraries only when it runs."""
