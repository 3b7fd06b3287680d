"""`python -m inquit`, for when the `inquit` command is not on the path."""

from inquit.cli.main import main

if __name__ == "__main__":
    main()
