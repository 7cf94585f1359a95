"""Shots that are sampled in overlapping windows, and that remember what was generated."""
