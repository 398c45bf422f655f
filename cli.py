"""Run the `crossleap` command from a checkout: `python cli.py check`."""

from crossleap.commands.app import main

if __name__ == "__main__":
    main()
