header: No device is swapped in silence
level: 19
text: |
  A named device shall either run the network or give an error that names it, and one whose results differ
  from the CPU's shall be refused. The automatic choice shall be CUDA, then WebGPU on a real GPU, then the
  CPU.
rationale: |
  A silent fall-back can miss the frame's slot, and a faulty provider can miss its fires.
links:
- FRAME-1: H5GDRI0XcdcjqCjgXbtyzuUw20KmyIkgdCz6NN3_tSw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: 6L1mq1a621LNuEGnjTGVWwvXayWyVvxrY_bjBI7kWRQ=
