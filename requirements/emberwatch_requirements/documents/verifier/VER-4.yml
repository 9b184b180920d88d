header: The sweep covers Table 1
level: 4
text: |
  The full sweep shall run every in-scope cell, with sample sizes fixed beforehand and each scene's cloud,
  fire size and intensity measured. Out-of-scope values shall be run and reported, and shall change no
  verdict.
rationale: |
  A cell that is left out, or whose scenes lie in another, is not covered.
links:
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
- ASM-9: U1YHxQCc8tC85fMscaocnjn2cuHY-b-_etXDjVzxtiI=
- ASM-10: jXbSqMm1paakse5M3n9R9khF3HZBGIRcXTRYuFAWisc=
reviewed: ZE22frbEHeHkVscYKMzCBlTNs2SkifF4YXbqDdG1GHQ=
