"""Reading what people type, paste and import."""
