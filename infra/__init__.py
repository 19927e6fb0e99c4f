"""What every app stands on. Nothing here knows about cards or players."""
