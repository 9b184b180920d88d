header: Alerts are valid GeoJSON
level: 22
text: |
  The alerts file shall be valid against the published JSON Schema of a GeoJSON feature collection.
rationale: |
  An alert that the services' software rejects has not been delivered.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: _tTUCzoYpI_3XSFbjKVJp-_rl5VM0c5m4UBcEItBmdI=
