"""The exceptions that heropoint raises on purpose."""


class Error(Exception):
    """Refused input. The message names the cause and the mend, and is fit to show to a user."""


class Forbidden(Error):
    """The action is sound, but this person may not take it."""


class StorageError(Error):
    """The campaign file cannot be used just now. Nothing was changed."""
