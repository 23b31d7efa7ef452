"""The daily hand: one solitaire deal a day, the same for everyone, with one attempt each."""
