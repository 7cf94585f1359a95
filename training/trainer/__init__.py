"""The trainer: flow matching on the adapter alone, stage by stage."""
