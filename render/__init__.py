"""Pictures: state in, image bytes out."""
