"""What there is to draw: figures, land and floors."""
