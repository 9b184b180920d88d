header: The command loads only what it runs
level: 24
text: |
  Listing the commands shall import none of NumPy, rasterio, ONNX Runtime and PyTorch.
rationale: |
  Every command is found this way, so tools for the ground would otherwise slow each start of the flight
  software.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
reviewed: uruC33i2LYv-nYdiWSoeG6vxUR7dvVNOSsPFXzyoqhQ=
