"""The player at this client: its keys, its reports and its stats."""
