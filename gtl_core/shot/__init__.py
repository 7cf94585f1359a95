"""The Shot, the moves that direct one, and its file."""
