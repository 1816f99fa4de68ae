"""What turns Python into cached vector code. Nothing here knows poker."""
