"""The Discord front end. Only `client`, `feed` and `sending` need discord.py."""
