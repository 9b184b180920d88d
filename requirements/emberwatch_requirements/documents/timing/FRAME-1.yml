header: Each frame is judged within its slot
level: 1
frame_budget_s: 5
judged: true
text: |
  The detector shall finish a frame of 2100 × 1575 pixels in at most {frame_budget_s} s.
rationale: |
  At a ground speed of 7.14 km/s the next frame is due by then. A slower detector either delays its alerts
  or leaves frames unjudged.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", operational scenarios.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: nkxFo7fEkqR_CyFcuQJU9tabbt58GO_1aVm15z8b-AI=
