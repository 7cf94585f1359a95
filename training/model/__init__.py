"""Wan through diffusers: where its parts come from, the adapter on it, and sampling."""
