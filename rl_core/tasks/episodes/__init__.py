"""A model at work on a problem: one response, or turns with tools in between."""
