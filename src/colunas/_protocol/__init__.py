"""The JSON protocol: the only layer that reads or writes documents."""
