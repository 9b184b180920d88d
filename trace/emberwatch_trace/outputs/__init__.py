"""The matrix as files: HTML, JSON, CSV and ReqIF."""
