"""`fourinarow demo`: the unchanged bot in a simulated server, played in a browser."""
