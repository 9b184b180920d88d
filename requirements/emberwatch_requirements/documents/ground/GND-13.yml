reviewed: EXZ9xpM_aL18XFBRjxtM129KH7V8OH4zpEPOK4PWpMs=
header: Only named operators decide
level: 13
text: |
  The console shall need a named account or token for every page and answer, and an operator's for every
  change. It shall refuse cross-site requests, slow the guessing of passwords, and keep users' text as text.
rationale: |
  Whoever can reject an alert can hide a fire.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
