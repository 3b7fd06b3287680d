"""What people change, and how it is applied to the predictions."""
