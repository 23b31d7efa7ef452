"""The daily prompt: Rackare for a whole channel, with one round a day and no table.

A round takes answers on its own day and votes on the next. It is counted as the third day begins.
"""
