"""The exceptions that heropoint raises on purpose."""


class Error(Exception):
    """Refused input. The message names the cause and the mend, and is fit to show to a user."""


class Forbidden(Error):
    """The action is sound, but this person may not take it."""


class NoSuchEntry(Error):
    """The entry does not exist, or this person may not know of it."""


class StorageError(Error):
    """The campaign file cannot be used just now. Nothing was changed."""


def first_sentence(error: Error) -> str:
    """The cause without the mend, for listing beside other things."""
    return str(error).split(". ")[0].removesuffix(".") + "."
