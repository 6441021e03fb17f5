"""YouTube comments and replies, through the Data API."""
