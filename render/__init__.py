"""Pictures: state and labels in, image bytes out. The drawing here is shared by the folders."""
