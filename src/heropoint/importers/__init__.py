"""Other tools' files to sheets, and a party to a spreadsheet. Nothing here opens a file."""

from heropoint.importers.kinds import MAX_BYTES, read_characters
from heropoint.importers.party_export import party_csv, party_xlsx
from heropoint.importers.report import Imported, Report

__all__ = ["MAX_BYTES", "Imported", "Report", "party_csv", "party_xlsx", "read_characters"]
