"""A campaign: commands become entries, entries change records, and people see only views."""
