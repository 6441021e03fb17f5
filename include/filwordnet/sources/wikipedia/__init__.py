"""The Tagalog Wikipedia: its dump for the text, and its revisions for the dates."""
