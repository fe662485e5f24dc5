"""The one exception that heropoint raises on purpose."""


class Error(Exception):
    """Refused input. The message names the cause and the mend, and is fit to show to a user."""
