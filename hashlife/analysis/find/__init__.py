"""`hashlife.find`: where one pattern occurs in another. `substitute` shares its needle and its places."""
