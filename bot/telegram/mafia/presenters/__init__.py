"""For each way to play, which chats get which messages and screens. They read views, never the game."""
