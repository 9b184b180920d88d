header: One fire is one incident
level: 3
text: |
  Alerts for one fire, from overlapping frames, later passes or other satellites, shall become one incident
  in whatever order they arrive. Simulated alerts shall never merge with real ones.
rationale: |
  Each extra incident sends a crew to a fire that another is already attending.
links:
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
- ASM-11: 28xvZvAYlai1qy7bd3c4nlDqHqaA9n6NtvIppcNpFAs=
reviewed: VzmS6GqAfNAUpoQBAzAL6LlHpTXbWN4kIRoF8zC1yms=
