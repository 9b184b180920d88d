reviewed: 2ulyp3iVWX2sYsaTJhFVlZyHmjvfthX03-cn3CnZpdY=
header: A larger picture is sent on request
level: 47
text: |
  The daemon shall answer a request for the picture around an alert with that picture, or say that it has
  none. A request repeated while its picture waits shall add no second copy.
rationale: |
  An operator needs the surroundings to tell a fire from a roof.
links:
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
