"""Opening gzip, zip and 7z files, which are known by their first bytes and never by name."""
