"""Renders scenes, trains networks and exports ONNX files for orchard-vision."""
