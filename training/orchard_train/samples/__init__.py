"""Draws augmented training samples from a data set."""
