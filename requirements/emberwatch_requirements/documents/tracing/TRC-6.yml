header: Only a passed test is evidence
level: 6
text: |
  A test that is skipped, expected to fail or left out of the run shall be no evidence, and a partial run
  shall fail the build. A planned requirement shall show as open, and one that needs what is absent as not
  run; neither shall pass or fail the build.
rationale: |
  A requirement must never look met because its check did not happen.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: 4BqmApqXklrLcxnAnWJezLPaQJCNImtD5ZuneiFcD7Y=
