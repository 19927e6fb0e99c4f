"""Code that every app uses. Nothing here knows about cards or players."""
