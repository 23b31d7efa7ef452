"""The games as pure functions over frozen state: no Discord, I/O, clock or prose.

Comments such as R4 and K9 name the rules as `docs/racko.md` and `docs/rackare.md` number them.
"""
