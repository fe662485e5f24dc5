"""The live table: pages, their event stream, and the JSON API. It holds no rules, and sees only views."""
