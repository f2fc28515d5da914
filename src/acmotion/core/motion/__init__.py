"""What an object has been told to do: the interpreter, jumping and MoveTo."""
