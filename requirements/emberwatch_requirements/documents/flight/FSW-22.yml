header: Alerts are valid GeoJSON
level: 22
text: |
  The alerts file shall be valid against the published JSON Schema of a GeoJSON feature collection.
rationale: |
  An alert that the services' software rejects has not been delivered.
links:
- REQ-SAFE-ER-3: null
reviewed: null
