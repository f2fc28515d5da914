"""Finding what is near: cells, landblocks, and the things that stand in them."""
