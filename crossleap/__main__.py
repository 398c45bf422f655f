"""`python -m crossleap`."""

from crossleap.commands.app import main

main()
