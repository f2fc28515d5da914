"""Many captures at once: finding them, sharing them among workers, and storing the results."""
