"""/init: turn orders, and the tracker that runs a fight."""
