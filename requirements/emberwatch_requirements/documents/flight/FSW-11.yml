header: Each fire is one alert
level: 11
text: |
  Each mask pixel shall be in exactly one alert, with a valid outline that covers that alert's pixels and no
  others. A fire across strips or tiles shall be one alert, and none shall be dropped from a frame with
  10,000.
rationale: |
  The requirements on the model are judged on the mask, and the services see only alerts.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: lUyQ2YbFaZj2TRReb8i3y8NNp5iCblXGT5IWUVZdLhM=
