"""The expert level. `belief` says who may be hostile, `choice` what to do, and `speech` what to say."""
