"""The games that roll a d20 against Armor Class."""
