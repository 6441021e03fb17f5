"""The commands, by topic. Each imports its heavy parts when it runs."""
