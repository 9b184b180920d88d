"""From simulated fires to an ONNX model."""
