"""Generated videos against their shots and reference videos (4.2, Appendix B)."""
