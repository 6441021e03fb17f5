"""The crawler for news sites and forums: `collector` starts `spider` in a process of its own."""
