"""Synthetic orchard scenes, painted in layers from back to front."""
