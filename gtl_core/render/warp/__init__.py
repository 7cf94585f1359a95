"""Plates as other cameras would see them."""
