"""The trained networks and their inputs."""
