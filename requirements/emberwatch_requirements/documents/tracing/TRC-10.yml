header: The plugin records each test once
level: 10
text: |
  The pytest plugin shall record the links and the outcome of each test and each parameter, the same with
  pytest-xdist as without. It shall do nothing in a project that has not turned it on.
rationale: |
  The matrix holds only what the plugin records.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: ScTa4F-jAhj5xGBWRVbK8XLRNzUBjCat1GqclpQxa1g=
