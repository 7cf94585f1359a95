"""What the 3D editor asks of Python. The page edits a plan's JSON, and evaluates and renders nothing itself."""
