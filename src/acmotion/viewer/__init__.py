"""The 3D page: recording what it shows, assembling it, and serving it for live play."""
