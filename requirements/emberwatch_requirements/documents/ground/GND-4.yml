header: Incidents go out in the services' formats
level: 4
text: |
  Incidents shall be exported as valid CAP 1.2, FIRMS CSV and GeoJSON, each with its own order of latitude
  and longitude. A simulated one shall be an Exercise in CAP.
rationale: |
  Swapped coordinates, or a drill taken as real, send crews to the wrong place.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: 1XPZb0bsFDPcs4QuQCdxaSSoRWuy1AaEtPUkMQSpsmY=
