"""What has been played: a file for each command, with its screen."""
