"""`emberwatch verify`: runs cases on the flight detector, and judges the requirements by them."""
