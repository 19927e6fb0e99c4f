"""What every app's sockets share: framing, feeds and change notifications."""
