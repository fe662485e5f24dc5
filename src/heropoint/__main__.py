"""`python -m heropoint`"""

from heropoint.cli import main

main()
