"""Reddit posts and comments, from its API while they are fresh and from Arctic Shift after."""
