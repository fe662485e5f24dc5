"""`python -m heropoint`"""

from heropoint.cli import main

if __name__ == "__main__":
    main()
