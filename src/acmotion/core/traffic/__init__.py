"""From a capture's bytes to the messages of its clients."""
