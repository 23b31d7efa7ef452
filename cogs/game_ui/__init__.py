"""The interface that each game's Discord code uses: `GameUI`, option types and `TableView`."""
