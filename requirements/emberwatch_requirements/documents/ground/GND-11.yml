reviewed: fqoE-Ru29j2duUi-NA-BuoVGOLSXdyskoY5zfZ0-B2o=
header: The queue fits one person, and drops nothing
level: 11
text: |
  The review queue shall show at most a set number of incidents, the most urgent first and each with its
  time left. One that is not shown shall still go out when its hold ends.
rationale: |
  A flooded operator decides badly, and must not be the reason that an alert is late.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
