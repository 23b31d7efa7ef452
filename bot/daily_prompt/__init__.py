"""The daily prompt: Rackare for a whole channel, with one round a day and no table.

A round takes answers on its first day and votes on its second. The votes are counted as the third
day begins.
"""
