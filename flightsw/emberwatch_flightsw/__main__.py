"""`python -m emberwatch_flightsw` is the `emberwatch` command."""

from .cli.main import main

main(prog_name="emberwatch")
