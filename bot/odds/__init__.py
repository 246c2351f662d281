"""Works out odds and draws their charts, in processes of their own. Internal to the bot."""
