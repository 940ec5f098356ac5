"""The networks, each written from its published description."""
