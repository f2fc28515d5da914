"""Everything that is made from a capture, in one pass: summary, tables, findings and page."""
