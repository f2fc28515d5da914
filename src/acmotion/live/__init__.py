"""The live client and the sandbox server: the only game sockets."""
