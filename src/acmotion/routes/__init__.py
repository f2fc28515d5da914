"""Routes, and the `.nav` files of Virindi Tank that hold them."""
