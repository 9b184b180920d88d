reviewed: 2lVXA6Om_pY0y0y0x-ngQ7boWbE2mx_SMvv2P-puCF8=
header: The link is decoded from its dictionary
level: 41
text: |
  The link shall carry CCSDS space packets that an independent decoder reads from the generated XTCE
  dictionary alone, with the values that were sent.
rationale: |
  A ground segment that reads a field wrongly puts the fire somewhere else.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
