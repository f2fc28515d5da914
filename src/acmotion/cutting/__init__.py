"""Cutting a stretch out of a capture, as a small capture that is safe to publish."""
