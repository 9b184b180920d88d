header: How size and cloud are binned
level: 9
kind: assumption
text: |
  A fire's size is the area of its burning footprint. A bin of size or cloud includes its lower bound and
  not its upper, except that low and high cloud exclude their lower bounds. Cloud cover exactly at the lower
  bound of high is in no bin. Fires of up to 4 ha stand for all large ones, and cloud of up to 95% for high.
rationale: |
  Table 1 gives sizes as squares, which fires are not, and leaves that one cover out.
source: |
  Emberwatch's reading of what the ACTIONS guidance leaves open.
links:
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: P1peQh2caFIoCnP1GPmYTH306jOqWB480yr8KcutlbY=
