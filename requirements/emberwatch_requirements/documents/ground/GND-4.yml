header: Incidents go out in the services' formats
level: 4
planned: true
text: |
  Incidents shall be exported as valid CAP 1.2, FIRMS CSV and GeoJSON, each with its own order of latitude
  and longitude. A simulated one shall be an Exercise in CAP.
rationale: |
  Swapped coordinates, or a drill taken as real, send crews to the wrong place.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-4: null
reviewed: null
