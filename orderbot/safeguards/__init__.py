"""What is read from a customer's own words before any engine sees them: consent, and allergies."""
