"""`python -m acmotion`."""

from acmotion.cli.main import main

if __name__ == "__main__":
    main()
