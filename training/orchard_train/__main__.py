"""The entry of `torchrun -m orchard_train`."""

from .cli import main

main()
