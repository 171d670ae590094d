"""Drives exports in physics that shares no code with Thigmo. See docs/physics.md."""
